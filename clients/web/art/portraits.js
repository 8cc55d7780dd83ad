// Faces for the players, which can look somewhere and make señas.
import { drawing } from "../dom.js";

const ink = "#33241c";
const skins = ["#f3c9a0", "#d9a070", "#efbd95", "#b97d52"];
const hairs = ["#4a2f1e", "#23201f", "#cfc8bd", "#9a4a22"];
const shirts = ["#2f66a8", "#b5452f", "#3f8a6a", "#8a5aa0"];

const fringe = (hair) => `<path d="M25 46q-4-29 25-29t25 29q-3-12-9-16-14 6-32 0-6 4-9 16z" fill="${hair}"/>`;
const leaves = [0, 1, 2, 3].map((leaf) =>
  `<ellipse cx="26" cy="46" rx="3.5" ry="7" transform="rotate(${18 + leaf * 19} 50 48) rotate(-25 26 46)"/>`).join("");
const headwear = {
  beret: (hair) => `${fringe(hair)}<path d="M20 30q4-17 32-17 25 0 29 14-6 7-31 4-20 3-30-1zM51 13v-5" fill="#262a38"/>`,
  laurel: (hair) => `${fringe(hair)}<g fill="#edb93d" stroke-width="1">${leaves}<g transform="matrix(-1 0 0 1 100 0)">${leaves}</g></g>`,
  hat: (hair) => `${fringe(hair)}<path d="M31 27l3-17h32l3 17z" fill="#5b4636"/><path d="M12 29q38-9 76 0-38 8-76 0z" fill="#5b4636"/>`,
  bun: (hair) => `<circle cx="50" cy="14" r="9" fill="${hair}"/>${fringe(hair)}`,
  band: (hair) => `${fringe(hair)}<path d="M26 29q24-9 48 0l1 6q-25-8-50 0z" fill="#c23b2e"/>`,
};

const smile = `<path d="M42 66q8 6 16 0" fill="none"/>`;
const bite = (x) => `<path d="M${x - 8} 65q8 10 16 0z" fill="#c9665a"/><path d="M${x - 5} 65h10v4.5h-10z" fill="#fff" stroke-width="1"/>`;
const tongue = (turn) => `<path d="M45 66v6q5 7 10 0v-6z" fill="#e2606b" transform="rotate(${turn} 50 66)"/><path d="M41 66h18"/>`;

/** What each seña does to a face. */
const gestures = {
  duples: { brows: -6, wide: 1.5 },
  medias_reyes: { mouth: bite(57) },
  medias_ases: { mouth: tongue(-45) },
  medias: { mouth: `<path d="M52 68q8 1 12-6" fill="none"/>` },
  dos_reyes: { mouth: bite(50) },
  dos_ases: { mouth: tongue(0) },
  pares: { tilt: 16 },
  31: { shut: [false, true] },
  juego: { mouth: `<ellipse cx="50" cy="67" rx="4" ry="4.5" fill="#c9665a"/><path d="M49 67h2"/>` },
  30: { shoulders: [-14, -14] },
  29: { shoulders: [0, -16] },
  ciego: { shut: [true, true] },
};
Object.assign(gestures, {
  "1e": gestures.duples,
  "1b": gestures[31],
  "7e": { mouth: `<path d="M48 68q-8 1-12-6" fill="none"/>` },
  "7o": gestures.medias,
  tres: gestures.dos_reyes,
  dos: gestures.juego,
  ancho_falso: { mouth: `<ellipse cx="50" cy="68" rx="6" ry="7" fill="#5c2020"/>` },
  envido: { brows: 3, mouth: `${smile}<path d="M46 53l-3-2M54 53l3-2M45 57l-3-1M55 57l3-1" stroke-width="1.2"/>` },
});

function skull([dx, dy], sign) {
  const { mouth, brows = 0, shut = [] } = gestures[sign] ?? {};
  const eye = (x, closed) => closed ? `<path d="M${x - 6} 48q6 5 12 0" fill="none" stroke-width="3"/>`
    : `<circle cx="${x}" cy="${48 + brows / 2}" r="6.5" fill="#1c1624"/>
       <circle cx="${x + 3 * dx}" cy="${48 + brows / 2 + 3 * dy}" r="2" fill="#ff7a45" stroke="none"/>`;
  return `
  <circle cx="50" cy="50" r="50" fill="#4a3560" stroke="none"/>
  <path d="M10 104q4-26 10-34Q14 22 50 6q36 16 30 64 6 8 10 34z" fill="#1c1624"/>
  <path d="M29 48q0-24 21-24t21 24q0 11-8 15v11q-13 6-26 0V63q-8-4-8-15z" fill="#f1ece2"/>
  ${eye(41, shut[0])}${eye(59, shut[1])}<path d="M50 55l3 6h-6z" fill="#1c1624"/>
  ${mouth ?? `<path d="M39 68h22M44 65v9M50 65v10M56 65v9" stroke-width="1.2"/>`}
  <circle cx="68" cy="27" r="8" fill="#d6334a"/><path d="M65 27q3-5 6 0-3 4-4 0" fill="none" stroke-width="1"/>`;
}

function human({ name = "", person, you, seat = 0 }, [dx, dy], sign) {
  const { mouth = smile, brows = 0, wide = 0, tilt = 0, shut = [], shoulders: [left, right] = [0, 0] } = gestures[sign] ?? {};
  const look = you ? 0 : person ? seat || 2 : [...name].reduce((sum, letter) => sum + letter.codePointAt(0), seat);
  const wear = person ? "beret" : name === "champion" ? "laurel" : ["hat", "bun", "band"][look % 3];
  const eye = (x, closed) => closed ? `<path d="M${x - 6} 48q6 5 12 0" fill="none" stroke-width="2.5"/>`
    : `<ellipse cx="${x}" cy="48" rx="6.5" ry="${6 + wide}" fill="#fff" stroke-width="1"/>
       <circle cx="${x + 3.4 * dx}" cy="${48 + 3 * dy}" r="2.6" fill="${ink}"/>`;
  return `
    <circle cx="50" cy="50" r="50" fill="#e8d9b5" stroke="none"/>
    <path d="M10 104Q6 ${82 + left * 1.5} 38 80h24Q94 ${82 + right * 1.5} 90 104z" fill="${shirts[look % 4]}"/>
    <g transform="rotate(${tilt} 50 72)">
      <path d="M26 46q0-25 24-25t24 25q0 33-24 33T26 46z" fill="${skins[look % 4]}"/>
      ${headwear[wear](hairs[look % 4])}${eye(40, shut[0])}${eye(60, shut[1])}
      <path d="M34 ${40 + brows}q5-4 11-1M55 ${39 + brows}q6-3 11 1" fill="none" stroke-width="2.5"/>
      <path d="M50 52l-2.5 7h4" fill="none" stroke-width="1.2"/>${mouth}
    </g>`;
}

/** `gaze` is a direction on the screen, of length 1 at most. */
export function portrait(sitter, gaze = [0, 0], sign = null) {
  const markup = !sitter.person && sitter.name.startsWith("muerte") ? skull(gaze, sign) : human(sitter, gaze, sign);
  return drawing("0 0 100 100",
    `<g stroke="${ink}" stroke-width="1.6" stroke-linejoin="round" stroke-linecap="round">${markup}</g>`);
}
