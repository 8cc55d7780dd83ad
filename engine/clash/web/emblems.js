// The pictures of the ladder's cards. A spell's follows from its role and traits, and a troop's is its figure.
import { elementOf, figure, hasTrait } from "./figures.js";
import { arrow, gold, outlined, steel, teamColour, wood } from "./units.js";

/** The picture and the colour of a spell. */
export function styleOf(card) {
  const is = (trait) => hasTrait(card, trait);
  if (is("delivers")) return [is("roll") ? "barrel" : is("thrown") ? "keg" : "crate", "#d9a45b"];
  if (is("roll")) return ["log", "#d9a45b"];
  if (is("waves")) return ["volley", "#fff3d0"];
  if (card.role === "raising_spell") return ["grave", "#a98be0"];
  if (card.role === "pulling_spell") return ["whirl", "#e4eef2"];
  if (card.role === "stunning_spell") return is("strikes") ? ["whirl", "#4fae4a"] : ["flake", "#9fe3ff"];
  if (is("zone")) return is("haste") || is("hits_air") ? ["flask", elementOf(card) ?? "#e8892b"] : ["crack", "#a9703f"];
  if (is("thrown")) return [card.role === "heavy_spell" ? "rocket" : "comet", elementOf(card) ?? "#ee5a24"];
  return [is("strikes") ? "storm" : "bolt", elementOf(card) ?? "#9b4fd8"];
}

const zigzag = (colour) => `<path d="M58 4 22 54h22L36 96l44-56H56L70 4z" fill="${colour}"/>`;
const icons = {
  barrel: () => `<path d="M28 14h44q18 36 0 74H28q-18-38 0-74z" fill="#b17b40"/><path d="M42 14q-7 37 0 74M58 14q7 37 0 74" fill="none" stroke-width="1.2"/><path d="M22 32h56M22 70h56" stroke="#5c6878" stroke-width="6"/>`,
  keg: () => `<path d="M6 66l16-9M12 84l16-9M30 94l12-7" stroke-width="3"/><g transform="translate(22 -2) scale(.8) rotate(50 50 50)">${icons.barrel()}</g>`,
  crate: () => `<path d="M14 36q36-56 72 0L50 62z" fill="#f1ece2"/><path d="M38 36l12 26 12-26M14 36h72" fill="none"/><path d="M30 58h40v34H30z" fill="#b17b40"/><path d="M30 58l40 34M70 58 30 92"/>`,
  log: () => `<path d="M22 36l5-14 6 14M47 36l5-14 6 14M32 66l5 14 6-14M58 66l5 14 6-14" fill="${steel}"/><rect x="4" y="34" width="88" height="34" rx="12" fill="${wood}"/><path d="M14 45h34M30 57h38" stroke-width="1.2"/><ellipse cx="84" cy="51" rx="11" ry="17" fill="#e2bd82"/><ellipse cx="84" cy="51" rx="4" ry="8" fill="none"/>`,
  volley: () => arrow(28, 46) + arrow(74, 48) + arrow(50, 58),
  grave: (colour) => `<circle cx="50" cy="50" r="44" fill="${colour}" opacity=".6" stroke="none"/><path d="M28 86V38q22-34 44 0v48z" fill="#b9b2a4"/><path d="M50 38v30M40 48h20" stroke-width="4"/><path d="M14 93q36-20 72 0z" fill="${wood}"/>`,
  whirl: (colour) => ["#2a2320", colour].map((stroke, inner) => `<path d="M12 22q38-18 76 0-34 16-66 18 30 10 56 2-18 18-44 18 16 8 32 4-8 16-22 26" fill="none" stroke="${stroke}" stroke-width="${13 - 4 * inner}"/>`).join(""),
  flake: (colour) => ["#2a2320", colour].map((stroke, inner) => [0, 60, 120].map((turn) => `<path d="M50 8v84M38 14l12 12 12-12M38 86l12-12 12 12" transform="rotate(${turn} 50 50)" fill="none" stroke="${stroke}" stroke-width="${10 - 4 * inner}"/>`).join("")).join(""),
  flask: (colour) => `<path d="M41 16h18v22q24 10 22 32-3 23-31 23T19 70q-2-22 22-32z" fill="#e9f4f6"/><path d="M21 60q29-8 58 0 6 31-29 31T21 60z" fill="${colour}" stroke="none"/><path d="M38 6h24v12H38z" fill="${wood}"/><circle cx="42" cy="72" r="4" fill="#fff" stroke="none"/>`,
  crack: (colour) => `<path d="M4 50l40-12 6 14-12 10 10 12-6 16H8zM56 34l40 14-4 42H54l7-18-9-10 11-10z" fill="${colour}"/><path d="M24 20l10-4 3 10-10 3zM62 10l12 3-3 11-10-3z" fill="#b9b2a4"/>`,
  rocket: (colour) => `<g transform="rotate(40 50 50)"><path d="M40 76l10 28 10-28z" fill="#ffd75e"/><path d="M35 54 20 82l30-10 30 10-15-28z" fill="${colour}"/><path d="M35 24h30v52H35z" fill="#b17b40"/><path d="M33 26Q38 4 50-4q12 8 17 30z" fill="${colour}"/><circle cx="50" cy="46" r="7" fill="${gold}"/></g>`,
  comet: (colour) => `<path d="M94 6Q56 14 24 38A31 31 0 1 0 70 76Q84 46 94 6z" fill="${colour}"/><circle cx="44" cy="62" r="20" fill="#fff" opacity=".45" stroke="none"/><circle cx="43" cy="64" r="11" fill="#fff8e0" stroke="none"/>`,
  bolt: zigzag,
  storm: (colour) => `<g transform="translate(12 24) scale(.76)">${zigzag(colour)}</g><path d="M22 42Q2 36 14 20q6-8 16-4 14-20 34-4 24-4 24 16 0 14-14 14z" fill="#5c6878"/>`,
};

export const lookArt = (look, own) => outlined(figure(look, teamColour(own)));

/** `card` is as a scene or the list of games describes it. A group shows three of its members at most. */
export function cardArt(card, own) {
  if (card.spell) {
    const [icon, colour] = styleOf(card);
    return outlined(icons[icon](colour));
  }
  const places = [[[0, 0, 1]], [[-2, 10, 0.72], [28, 26, 0.75]], [[19, 2, 0.62], [-4, 34, 0.66], [38, 36, 0.66]]];
  const drawn = figure(card.unit, teamColour(own));
  const count = card.count > places.length
    ? `<text x="99" y="24" text-anchor="end" font-family="sans-serif" font-size="22" font-weight="bold" fill="#fff" stroke-width="5" paint-order="stroke">×${card.count}</text>` : "";
  return outlined(places[Math.min(card.count, places.length) - 1]
    .map(([x, y, size]) => `<g transform="translate(${x} ${y}) scale(${size})">${drawn}</g>`).join("") + count);
}
