// Composes a ladder unit's drawing from its look. Its role and traits choose the build and the weapon, and its key the
// colours and the hat. Like those of units.js, each faces right in a square of 100, with its feet at y = 94.
import { boots, eyes, gold, steel, wood } from "./units.js";

const hashOf = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619) >>> 0, 2166136261) >>> 7;
const choiceFor = (text, choices) => choices[hashOf(text) % choices.length];
const dyes = ["#e0a030", "#8d5fd3", "#2fa58b", "#e4762f", "#d862a8", "#5c6878", "#7cae3a", "#8a5a30", "#e9e4d4", "#33304a", "#45bccb"];
const complexions = ["#f3c9a0", "#d9a273", "#a9703f", "#f3c9a0", "#b9c3ae", "#e8b58a"];
const iron = "#4a5360";
const stone = "#b9b2a4";

export const hasTrait = (look, trait) => look.traits.includes(trait);

/** The colour of a unit's or a spell's power, if its traits suggest one. */
export function elementOf(look) {
  if (hasTrait(look, "slow") || (hasTrait(look, "stun") && hasTrait(look, "splash"))) return "#9fe3ff";
  return Object.entries({ stun: "#ffe94d", heat: "#ff5a2a", haste: "#e06cf0" }).find(([trait]) => hasTrait(look, trait))?.[1];
}

/** The frailest are of bone, and the next are green. Those whose keys end alike are kin. */
function complexionOf({ hp, kind }) {
  if (hp < 250) return hp < 100 ? "#f6f2e8" : "#9fd06a";
  return choiceFor(`skin ${kind.split("_").at(-1)}`, complexions);
}

const hats = [
  (dye) => `<path d="M33 30q0-19 18-19t18 19z" fill="${steel}"/><path d="M47 12Q40-1 27 8q10 0 14 8z" fill="${dye}"/>`,
  (dye) => `<path d="M36 22Q22 20 22 5q8 8 18 9zM66 22q14-2 14-17-8 8-18 9z" fill="#f1ece2"/><path d="M34 29q0-17 17-17t17 17z" fill="${dye}"/>`,
  (dye) => `<path d="M34 44Q26 14 42 5q27 6 27 26-14-12-27-3-3 8-1 17z" fill="${dye}"/>`,
  (dye) => `<path d="M35 31q-2-17 16-17t16 13q-14-7-24-1z" fill="${dye}"/><path d="M40 17 38 4l7 6 6-8 6 8 7-6-2 13z" fill="${gold}"/>`,
  (dye) => `<path d="M36 24q3-16 9-10l4-10 5 9 7-8 1 10 6 9q-16-6-32 0z" fill="${dye}"/>`,
  (dye) => `<path d="M35 27q2-13 16-13t16 13zM36 24l-13 0 5 11z" fill="${dye}"/>`,
  (dye) => `<path d="M24 27q8-2 11-6 2-11 16-11t16 11q6 4 12 3-26 11-55 3z" fill="${dye}"/>`,
  (dye) => `<path d="M33 46V28q0-16 18-16t18 16v18z" fill="${dye}"/><path d="M44 28h25v6H60v9h-5v-9H44z" fill="#27303a" stroke="none"/>`,
];
const pointedHat = (dye) => `<path d="M25 28q9-3 11-7L44 1l21 20q5 4 12 5-26 9-52 2z" fill="${dye}"/>`;

const arms = {
  sword: () => `<path d="M76 58l5-44 6-8 3 10-8 43z" fill="#eef3f8"/><path d="M70 56l18 4" stroke="${gold}" stroke-width="5"/>`,
  dagger: () => `<path d="M74 60l9-24 7-4v8l-10 22z" fill="#eef3f8"/>`,
  spear: () => `<path d="M77 92V22" stroke="${wood}" stroke-width="5"/><path d="M70 25l7-21 7 21z" fill="${steel}"/>`,
  lance: ({ dye }) => `<path d="M62 60l6-14 31-22z" fill="${steel}"/><path d="M62 44l10 18" stroke="${dye}" stroke-width="6"/>`,
  axe: () => `<path d="M74 72l7-58" stroke="${wood}" stroke-width="5"/><path d="M80 20l15-9q7 15-3 29l-13-9-12 6q-6-13 2-24z" fill="${steel}"/>`,
  hammer: () => `<path d="M73 70l8-46" stroke="${wood}" stroke-width="6"/><path d="M68 9l30 6-4 20-30-6z" fill="#7c8896"/>`,
  shovel: () => `<path d="M74 74l7-44" stroke="${wood}" stroke-width="5"/><path d="M71 30q-1-20 14-25 12 10 6 28z" fill="${steel}"/>`,
  staff: ({ glow }) => `<path d="M77 92V28" stroke="${wood}" stroke-width="5"/><circle cx="78" cy="22" r="15" fill="${glow}" opacity=".4" stroke="none"/><circle cx="78" cy="22" r="9" fill="${glow}"/>`,
  bow: () => `<path d="M74 28q26 28 0 58" fill="none" stroke="${wood}" stroke-width="5"/><path d="M74 28 64 57l10 29" fill="none" stroke="#fff" stroke-width="1.5"/><path d="M60 57h34"/><path d="M91 53l8 4-8 4z" fill="${steel}"/>`,
  gun: ({ dye }) => `<path d="M44 61l20-6 2 8-18 9z" fill="${wood}"/><path d="M60 54l26-4 10-6 2 17-11-3-25 3z" fill="${dye}"/>`,
  bomb: () => `<circle cx="80" cy="48" r="14" fill="#33304a"/><path d="M84 35q2-8 9-7" fill="none"/><circle cx="93" cy="27" r="4" fill="#ffcf6b" stroke="none"/>`,
  fists: () => "",
};

function armOf(look) {
  const is = (trait) => hasTrait(look, trait);
  if (look.role === "burrower") return "shovel";
  if (is("bomb") || is("one_shot")) return "bomb";
  if (is("melee")) {
    if (is("charge") && !is("splash")) return "lance";
    if (is("splash")) return "axe";
    if (look.role.endsWith("tank") && look.role !== "melee_tank") return "fists";
    if (look.role === "summoner") return "staff";
    if (look.range > 1500) return "spear";
    return { swarm: "dagger", dasher: "dagger", melee_damage: "hammer", raider: "hammer" }[look.role] ?? "sword";
  }
  if (!is("hits_air") && (is("splash") || is("pierce"))) return "bomb";
  if (look.role === "long_range" || look.role === "light_ranged") return look.shot_speed <= 500 ? "spear" : "bow";
  return elementOf(look) || is("splash") || look.role === "summoner" ? "staff" : "gun";
}

const buckler = ({ look, team }) => (look.shield
  ? `<path d="M14 50h28v16q0 13-14 19-14-6-14-19z" fill="${gold}"/><circle cx="28" cy="64" r="6" fill="${team}"/>` : "");

/** From the waist up. */
function torso(paint) {
  const { look, team, dye, skin } = paint;
  const arm = armOf(look);
  const hat = arm === "staff" ? pointedHat : choiceFor(`hat ${look.kind}`, hats);
  return `<path d="M36 46h28l5 34H31z" fill="${team}"/><path d="M32 70h36" stroke="${dye}" stroke-width="6" stroke-linecap="butt"/>
    ${arms[arm](paint)}<circle cx="51" cy="33" r="15" fill="${skin}"/>${eyes(50, 33)}${hat(dye)}
    <circle cx="74" cy="60" r="5.5" fill="${skin}"/>${buckler(paint)}`;
}

const wings = (colour, top) => `<path d="M44 ${top + 26}Q30 ${top - 4} 3 ${top}q9 8 7 20 8-3 12 7 8-4 14 7zM58 ${top + 26}Q70 ${top - 4} 97 ${top}q-9 8-7 20-8-3-12 7-8-4-12 7z" fill="${colour}"/>`;
const wheel = (x, size = 11) => `<circle cx="${x}" cy="${94 - size}" r="${size}" fill="${wood}"/><circle cx="${x}" cy="${94 - size}" r="3" fill="${steel}"/>`;
const plinth = (team) => `<path d="M10 80l8-10h64l8 10v14H10z" fill="${stone}"/><path d="M10 84h80v6H10z" fill="${team}"/>`;
const flame = (colour, x, y, size) => `<g transform="translate(${x} ${y}) scale(${size})"><path d="M0 0q-30 0-28-28 1-13 10-22 1 9 7 10-3-19 13-30-1 16 13 24 5-4 5-10 10 12 9 28Q28 0 0 0z" fill="${colour}"/></g>`;

const builds = {
  walker: (paint) => boots("#5a3d28") + torso(paint),
  ghost: (paint) => `<path d="M31 76h38q2 14-8 12-6 8-14 2-10 6-28 2 10-4 12-16z" fill="#dff3f4"/>${torso({ ...paint, skin: "#dff3f4" })}`,
  rider(paint) {
    const coat = choiceFor(`coat ${paint.look.kind}`, ["#c98f6b", "#8a5a30", "#e7a6a0", "#6d7884"]);
    const isAlone = paint.look.hp < 1000; // too slight for a rider and a mount
    const mount = `<path d="M22 78h10v16H22zM58 78h10v16H58z" fill="${iron}"/><rect x="12" y="54" width="64" height="30" rx="15" fill="${coat}"/>
      <path d="M68 54l2-11 9 9z" fill="${coat}"/><circle cx="78" cy="66" r="15" fill="${coat}"/><rect x="86" y="64" width="12" height="12" rx="5" fill="#f3c9c0"/>
      <path d="M80 61v3" stroke-width="3.5"/><path d="M30 55h24v20H30z" fill="${paint.team}"/>`;
    return isAlone ? `<g transform="translate(-4 -8) scale(1.06)">${mount}</g>` : `${mount}<g transform="translate(5 0) scale(.76)">${torso(paint)}</g>`;
  },
  brute(paint) {
    const { look, team, dye, skin } = paint;
    const hide = elementOf(look) ?? (hasTrait(look, "splits") ? stone : skin);
    const hat = hasTrait(look, "splits") || elementOf(look) ? "" : choiceFor(`hat ${look.kind}`, hats)(dye);
    return `${boots("#5a3d28")}<path d="M27 38Q8 44 10 66h14zM73 38q19 6 17 28H76z" fill="${hide}"/>
      <path d="M24 38q26-16 52 0l-4 42H28z" fill="${hat ? dye : hide}"/><path d="M26 65h48l-2 17H28zM30 33l9-3 28 35H55z" fill="${team}"/>
      <g transform="translate(6 6)">${arms[armOf(look)](paint)}</g>
      <rect x="5" y="60" width="21" height="20" rx="8" fill="${hide}"/><rect x="73" y="60" width="21" height="20" rx="8" fill="${hide}"/>
      <g transform="translate(9 -2) scale(.85)"><rect x="35" y="17" width="32" height="30" rx="12" fill="${hide}"/>${eyes(50, 33)}${hat}</g>`;
  },
  ram: ({ team, skin }) => `${[14, 46].map((x) => `<path d="M${x} 62h20l3 32h-26z" fill="${team}"/><circle cx="${x + 11}" cy="34" r="11" fill="${skin}"/>${eyes(x + 9, 31)}`).join("")}
    <rect x="4" y="44" width="80" height="24" rx="6" fill="${wood}"/><path d="M14 52h30M36 60h34" stroke-width="1.2"/><path d="M78 41h10l11 15-11 15H78z" fill="${steel}"/>`,
  cart: ({ team, dye, glow }) => `<path d="M16 52h56l6 30H12z" fill="${dye}"/><path d="M14 66h61v8H13z" fill="${team}"/>${wheel(26)}${wheel(64)}
    <path d="M30 52V34h50v18z" fill="${iron}"/><path d="M46 30v26M57 30v26M68 30v26" stroke="${gold}" stroke-width="5"/><circle cx="86" cy="43" r="11" fill="${glow}"/>`,
  spirit: ({ team, glow }) => `${flame(glow, 50, 92, 1.15)}<path d="M21 76q29 14 58 0-6 17-29 17T21 76z" fill="${team}"/>${eyes(50, 58)}<path d="M49 69q6 4 12 0" fill="none"/>`,
  shrub: ({ team }) => `${boots(team)}<path d="M22 80Q2 66 18 50q-4-24 20-22 14-16 28 0 22 0 18 22 14 18-6 30z" fill="#4f9a45"/><ellipse cx="56" cy="56" rx="16" ry="8" fill="#27303a"/><path d="M50 56h1M62 56h1" stroke="#ffe66b" stroke-width="5"/>`,
  imp: (paint) => `${wings(paint.team, 22)}<path d="M42 78l-3 12M58 78l3 12" stroke-width="5"/><ellipse cx="50" cy="66" rx="15" ry="16" fill="${paint.dye}"/>
    <path d="M37 34l-3-18 13 11zM65 34l4-18-14 11z" fill="#f1ece2"/><circle cx="51" cy="42" r="17" fill="${paint.dye}"/>
    <path d="M46 40h1M59 40h1" stroke="#fff" stroke-width="8"/>${paint.look.hp > 450 ? `<path d="M34 37q3-14 17-14t17 14zM36 62h28v12H36z" fill="${steel}"/>` : ""}`,
  dragon: ({ look, team, dye }) => `${wings(team, 12)}<path d="M34 74Q14 80 6 62q14 6 26-4z" fill="${dye}"/><ellipse cx="47" cy="67" rx="21" ry="21" fill="${dye}"/>
    <ellipse cx="53" cy="72" rx="11" ry="13" fill="#f6e7b8"/><path d="M50 28l-4-15 14 10z" fill="#f1ece2"/>
    <path d="M46 40q0-18 18-17 10 1 13 10 14 2 11 14-4 9-24 8-18-1-18-15z" fill="${dye}"/><circle cx="66" cy="36" r="5" fill="#fff"/><path d="M67 36h1" stroke-width="4"/>
    <circle cx="90" cy="53" r="8" fill="${elementOf(look) ?? "#ffa630"}"/>`,
  flying_beast: ({ team, dye }) => `${wings(team, 10)}<path d="M28 76v14h11V80M62 80v10h11V76" fill="${iron}"/><ellipse cx="50" cy="57" rx="36" ry="29" fill="${dye}"/>
    <path d="M24 48l10 7-3 10M44 31l2 12 8 3" fill="none" stroke="#ffa630" stroke-width="3"/><path d="M62 51h1M76 51h1" stroke="#ffe66b" stroke-width="7"/><path d="M54 66q15 8 29-2-3 15-17 14-10-2-12-12z" fill="#27303a"/>`,
  balloon: ({ look, team, dye }) => `<path d="M30 52l10 24M70 52 60 76"/><path d="M50 3q32 0 32 28Q82 50 60 62H40Q18 50 18 31 18 3 50 3z" fill="${team}"/>
    <path d="M50 3q22 24 5 59H45Q28 27 50 3z" fill="${dye}"/><rect x="35" y="72" width="30" height="21" rx="${hasTrait(look, "splits") ? 9 : 3}" fill="${wood}"/>
    ${hasTrait(look, "bomb") ? `<circle cx="70" cy="84" r="10" fill="#33304a"/>` : ""}`,
  hut: ({ team, dye }) => `${plinth(team)}<path d="M22 44h56v36H22z" fill="#c9a66b"/><path d="M8 48 50 12l42 36z" fill="${dye}"/>
    <path d="M39 80V64q11-14 22 0v16z" fill="#27303a"/><path d="M50 13V1l16 4-16 5" fill="${team}"/>`,
  cage: ({ team, dye, skin }) => `${plinth(team)}<path d="M20 30h60v48H20z" fill="#27303a"/><circle cx="50" cy="56" r="15" fill="${skin}"/>${eyes(46, 52)}
    <path d="M22 30v48M36 30v48M64 30v48M78 30v48" stroke="${steel}" stroke-width="4"/><path d="M13 32l9-14h56l9 14z" fill="${dye}"/>`,
  cannon: ({ team }) => `${plinth(team)}<path d="M22 46q-2-14 14-16l50-8 4 24-50 14q-16 2-18-14z" fill="${iron}"/><path d="M84 19l6 30" stroke="${team}" stroke-width="7"/><g transform="translate(0 -14)">${wheel(44, 16)}</g>`,
  mortar: ({ team }) => `${plinth(team)}<path d="M24 62 44 18l38 17-20 42q-30 6-38-15z" fill="${iron}"/><path d="M34 42l37 16" stroke="${team}" stroke-width="7"/><ellipse cx="63" cy="26" rx="22" ry="9" transform="rotate(24 63 26)" fill="#1b1512" stroke="${steel}" stroke-width="4"/>`,
  ballista: ({ team, dye }) => `${plinth(team)}<path d="M36 74l8-28h12l8 28z" fill="${wood}"/><path d="M8 48l76-16 2 10-76 16z" fill="${dye}"/>
    <path d="M56 6q34 24 12 62" fill="none" stroke="${team}" stroke-width="7"/><path d="M56 6 26 49l42 19" fill="none" stroke="#fff" stroke-width="1.5"/><path d="M84 29l15 5-12 11z" fill="${steel}"/>`,
  turret({ look, team, dye, glow }) {
    const top = hasTrait(look, "heat") ? flame(glow, 50, 42, 0.58) : hasTrait(look, "splash") ? `<g transform="translate(-30 -22)">${arms.bomb()}</g>`
      : `<path d="M50 40V18M38 32h24M41 25h18" stroke="${gold}" stroke-width="5"/><circle cx="50" cy="13" r="10" fill="#9fe3ff"/>`;
    return `${plinth(team)}${top}<path d="M33 48h34l5 30H28z" fill="${dye}"/><path d="M26 39h48v12H26z" fill="${steel}"/><path d="M45 58h10v13H45z" fill="${team}"/>`;
  },
  drill: ({ team }) => `<path d="M26 62 50 4l24 58z" fill="${steel}"/><path d="M42 25l20 8M35 42l34 10" fill="none"/><path d="M22 60h56v22H22z" fill="${team}"/><path d="M6 94q6-20 22-15 22-9 44 0 16-5 22 15z" fill="${wood}"/>`,
};

function buildOf(look) {
  const is = (trait) => hasTrait(look, trait);
  if (look.layer === "building") {
    return {
      burrower: "drill",
      spawner: is("spawns") ? "hut" : "cage",
      siege: is("splash") ? "mortar" : "ballista",
      ground_defence: is("splash") ? "turret" : "cannon",
    }[look.role] ?? "turret";
  }
  if (look.layer === "air") {
    if (look.role === "air_raider" && is("melee")) return "balloon";
    if (look.role === "air_tank" || look.role === "air_raider") return "flying_beast";
    return look.role === "air_splash" || is("heat") ? "dragon" : "imp";
  }
  if (look.role === "spirit" || look.role === "ram") return look.role;
  if (is("stealth")) return is("hovers") ? "ghost" : "shrub";
  if (is("jumps")) return "rider";
  if (look.radius >= 1000 || (is("stun") && look.radius >= 600)) return "cart";
  return look.radius >= 700 || look.role === "light_tank" ? "brute" : "walker";
}

export function figure(look, team) {
  const glow = elementOf(look) ?? (look.role === "summoner" ? "#c58bff" : "#ffa630");
  const paint = { look, team, glow, dye: elementOf(look) ?? choiceFor(look.kind, dyes), skin: complexionOf(look) };
  return builds[buildOf(look)](paint);
}
