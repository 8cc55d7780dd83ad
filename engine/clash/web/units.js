// Clash's troops, spells and towers. Each faces right in a square of 100, with its feet at y = 94.
import { drawing } from "./dom.js";

export const teamColour = (own) => (own ? "#3d8bf2" : "#ea4b47");

const skin = "#f3c9a0";
export const steel = "#c5cfd9";
export const wood = "#8a5a30";
export const gold = "#f2c23e";
export const eyes = (x, y) => `<path d="M${x} ${y}v3M${x + 9} ${y}v3" stroke-width="3.5"/>`;
export const boots = (colour) => `<path d="M37 76h11v17H35zM53 76h11l4 17H53z" fill="${colour}"/>`;
export const arrow = (x, y) => `<g transform="translate(${x} ${y}) rotate(25)"><path d="M0-32V22" stroke="${wood}" stroke-width="4"/>
  <path d="M-7 18H7L0 34z" fill="${steel}"/><path d="M0-20l-7-6v-11l7 6 7-6v11z" fill="#ea4b47"/></g>`;

function tower(team, width, top) {
  const left = 50 - width / 2;
  const merlon = (width + 8) / 5;
  return `${top}<path d="M${left + 2} 52h${width - 4}l3 42H${left - 1}z" fill="#b9b2a4"/>
    <path d="M${left + 2} 70h${width - 4}M${left} 82h${width}M${left + 10} 70v12M${90 - left} 70v12" stroke="#8d8678" stroke-width="1.2"/>
    <path d="M${left - 4} 58V38${`h${merlon}v8h${merlon}v-8`.repeat(2)}h${merlon}v20z" fill="#d8d2c4"/>
    <path d="M40 58h20v24l-10-6-10 6z" fill="${team}"/><path d="M50 62l4 5-4 5-4-5z" fill="${gold}" stroke="none"/>`;
}

const king = (team, face) => tower(team, 66, `<path d="M34 50q0-15 16-15t16 15z" fill="${team}"/>
  <circle cx="50" cy="26" r="11" fill="${skin}"/><path d="M39 27q11 8 22 0 0 15-11 16-11-1-11-16z" fill="#f1ece2"/>${face}
  <path d="M39 19L37 4l7 6 6-8 6 8 7-6-2 15z" fill="${gold}"/>`);

const art = {
  giant: (team) => `${boots("#5a3d28")}
    <path d="M27 36Q8 44 10 66h14zM73 36q19 8 17 30H76z" fill="#9aa58f"/>
    <path d="M24 36q26-16 52 0l-4 44H28z" fill="#aab59e"/><path d="M26 64h48l-2 18H28z" fill="${team}"/>
    <path d="M30 31l9-3 28 36H55z" fill="${team}"/><rect x="5" y="60" width="21" height="20" rx="8" fill="#aab59e"/>
    <rect x="74" y="60" width="21" height="20" rx="8" fill="#aab59e"/><rect x="37" y="8" width="30" height="28" rx="10" fill="#b9c3ae"/>
    <path d="M37 17q2-12 16-11 12 0 14 9-8-4-14 0-8-3-16 2z" fill="#5f9a48"/>${eyes(49, 20)}<path d="M48 30h12"/>`,
  knight: (team) => `${boots("#6d7884")}
    <path d="M76 58l5-44 6-8 3 10-8 43z" fill="#eef3f8"/><path d="M70 56l18 4" stroke="${gold}" stroke-width="5"/>
    <path d="M34 46h32l3 34H31z" fill="${team}"/><path d="M64 52l14 11" stroke="${steel}" stroke-width="8"/>
    <path d="M48 14Q38-2 24 12q12-2 17 8z" fill="${team}"/><path d="M33 46V28q0-16 18-16t18 16v18z" fill="${steel}"/>
    <path d="M44 28h25v6H60v9h-5v-9H44z" fill="#27303a" stroke="none"/>
    <path d="M16 50h28v16q0 13-14 19-14-6-14-19z" fill="#f1ece2"/><path d="M30 53v28M19 63h22" stroke="${team}" stroke-width="5"/>`,
  archers: (team) => `${boots(wood)}
    <path d="M26 32l8 30" stroke="${wood}" stroke-width="9"/><path d="M38 46h24l8 34H30z" fill="${team}"/>
    <path d="M30 34Q28 14 42 6q26 6 27 28-2 15-19 15T30 34z" fill="${team}"/><ellipse cx="54" cy="34" rx="12" ry="11" fill="${skin}"/>
    <path d="M42 31q8-13 23-2-12-3-23 2z" fill="#d9772e" stroke="none"/>${eyes(51, 33)}
    <path d="M74 28q26 28 0 58" fill="none" stroke="${wood}" stroke-width="5"/><path d="M74 28 62 57l12 29" fill="none" stroke="#fff" stroke-width="1.5"/>
    <path d="M56 57h38"/><path d="M91 53l8 4-8 4z" fill="${steel}"/>`,
  musketeer: (team) => `${boots("#3d2f28")}
    <path d="M36 46h26l9 36H27z" fill="${team}"/><path d="M38 47l24 32" stroke="#f1ece2" stroke-width="4"/>
    <path d="M34 28q-6 16 0 22h14z" fill="#4a2f1e"/><circle cx="51" cy="34" r="14" fill="${skin}"/>${eyes(50, 32)}
    <path d="M40 16Q24-2 12 14q14-4 24 8z" fill="#fff"/><path d="M22 26q8-2 12-6 2-12 17-12t17 12q6 4 12 3-26 12-58 3z" fill="#33304a"/>
    <path d="M38 60l24-6 2 8-22 9z" fill="${wood}"/><path d="M60 54l26-4 10-6 2 17-11-3-25 3z" fill="${gold}"/><circle cx="66" cy="63" r="5" fill="${skin}"/>`,
  mini_pekka: (team) => `${boots("#3b4450")}
    <path d="M72 70l9-46" stroke="${wood}" stroke-width="6"/><path d="M66 8l32 6-4 21-32-6z" fill="#7c8896"/>
    <rect x="27" y="46" width="44" height="34" rx="10" fill="#b9773c"/><circle cx="49" cy="63" r="9" fill="${team}"/>
    <circle cx="24" cy="58" r="9" fill="${team}"/><circle cx="74" cy="60" r="8" fill="${team}"/>
    <path d="M33 26V12h8v10" fill="#3b4450"/><path d="M27 48q-2-28 21-28t21 28z" fill="#d9964e"/>
    <rect x="39" y="31" width="28" height="10" rx="5" fill="#27303a"/><path d="M48 36h3M58 36h3" stroke="#ffe66b" stroke-width="4"/>`,
  skeletons: (team) => `
    <path d="M44 72l-5 20M56 72l6 20M50 50v22M38 58h24M41 66h18M62 57l12 6M38 58l-10 10" stroke-width="9"/>
    <path d="M44 72l-5 20M56 72l6 20M50 50v22M38 58h24M41 66h18M62 57l12 6M38 58l-10 10" stroke="#f6f2e8" stroke-width="5"/>
    <path d="M73 64l10-30 6-4v8l-11 28z" fill="${steel}"/><path d="M29 28q0-21 22-21t22 21q0 11-9 14v9H40v-9q-11-3-11-14z" fill="#f6f2e8"/>
    <path d="M29 22q3-16 22-16t22 16zM30 20l-13 1 5 11z" fill="${team}"/>
    <circle cx="45" cy="32" r="4.5" fill="#27303a"/><circle cx="62" cy="32" r="4.5" fill="#27303a"/><path d="M48 45v6M56 45v6"/>`,
  arrows: () => arrow(28, 46) + arrow(74, 48) + arrow(50, 58),
  fireball: () => `<path d="M92 6Q70 14 62 10q0 8-8 10 2-10-2-14Q40 26 24 38A31 31 0 1 0 70 78q8-16 24-26-8-2-14 2 10-14 4-22 6-10 8-26z" fill="#ee5a24"/>
    <path d="M74 26Q56 38 48 32q-4 10-15 15a20 20 0 1 0 30 24q4-10 10-16-8 0-8-4 8-10 9-25z" fill="#ffa630" stroke="none"/>
    <circle cx="44" cy="64" r="12" fill="#fff0a0" stroke="none"/>`,
  princess: (team) => tower(team, 52, `<path d="M39 50q0-14 11-14t11 14z" fill="${team}"/>
    <path d="M38 38q-3-22 12-22t12 22z" fill="#7a3f1e"/><circle cx="50" cy="29" r="9" fill="${skin}"/>
    <path d="M46.5 28v2M53.5 28v2"/><path d="M43 19l-1-8 5 4 3-6 3 6 5-4-1 8z" fill="${gold}"/>`),
  king: (team) => king(team, `<path d="M45.5 23v2M54.5 23v2"/>`),
  sleeping_king: (team) => king(team, `<path d="M43 25h4M53 25h4" stroke-width="1.5"/><path d="M68 18h7l-7 8h7M79 6h9l-9 10h9" fill="none" stroke="#fff"/>`),
  rubble: () => `<path d="M20 92l4-20 10 4 4-12 12 8 14-6 4 12 10-2 3 16z" fill="#9c9587"/>
    <path d="M12 94l3-10 13 2 1 8zM44 94l2-13 16 1 3 12zM74 95l4-9 11 3-1 6z" fill="#c4beb0"/>`,
  // For the cards of other rule sets.
  troop: (team) => `${boots(wood)}<path d="M76 92V22" stroke="${wood}" stroke-width="5"/><path d="M70 24l6-18 6 18z" fill="${steel}"/>
    <path d="M36 46h28l5 34H31z" fill="${team}"/><circle cx="50" cy="33" r="15" fill="${skin}"/>${eyes(49, 33)}
    <path d="M32 28q2-17 18-17t18 17z" fill="${steel}"/><circle cx="74" cy="58" r="5" fill="${skin}"/>`,
  spell: () => `<path d="M50 8l11 31 31 11-31 11-11 31-11-31L8 50l31-11z" fill="#bfe6ff"/>`,
};

/** The address of a drawing in this style. */
export const outlined = (markup) => drawing("0 0 100 100",
  `<g stroke="#2a2320" stroke-width="2" stroke-linejoin="round" stroke-linecap="round">${markup}</g>`);

export function unitArt(kind, own, isSpell = false) {
  const draw = Object.hasOwn(art, kind) ? art[kind] : art[isSpell ? "spell" : "troop"];
  return outlined(draw(teamColour(own)));
}
