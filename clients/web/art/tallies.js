// Scores as they are kept on a real table.
import { drawing, range } from "../dom.js";

const matchstick = `<path d="M0 0h17" stroke="#efd9a7" stroke-width="2.6"/><ellipse cx="18" rx="3" ry="2.3" fill="#dd4b39"/>`;
/** Four matches make a square, and the fifth crosses it. */
const inSquare = ["translate(3 26) rotate(-90)", "translate(5 3)", "translate(28 5) rotate(90)", "translate(26 28) rotate(180)",
  "translate(8 23) rotate(-45)"];

/** Truco's matches, with room for the target. From a target of 18 the malas, its lower half, stand apart. */
export function matches(points, target) {
  const malas = target >= 18 ? Math.ceil(target / 2) : target;
  const sticks = range(target).map((point) => {
    const [within, skipped] = point < malas ? [point, 0] : [point - malas, Math.ceil(malas / 5) + 0.3];
    return { x: 36 * (Math.floor(within / 5) + skipped), place: inSquare[within % 5], opacity: point < points ? 1 : 0.1 };
  });
  return drawing(`0 0 ${sticks.at(-1).x + 32} 31`, sticks.map(({ x, place, opacity }) =>
    `<g transform="translate(${x} 0) ${place}" opacity="${opacity}">${matchstick}</g>`).join(""));
}

/** Mus's stones: a large one, an amarraco, for every five tantos. */
export function stones(points) {
  const fives = Math.floor(points / 5);
  const large = range(fives).map((index) => `<g transform="translate(${12 + index * 13} 15)">
    <circle r="10" fill="#edb93d" stroke="#8a5c0c"/><circle r="5.5" fill="none" stroke="#b98414"/></g>`);
  const small = range(points % 5).map((index) =>
    `<ellipse cx="${fives * 13 + (fives ? 20 : 8) + index * 13}" cy="15" rx="5.5" ry="6.5" fill="#efe3c8" stroke="#8f8266"/>`);
  return drawing("0 0 220 31", [...large, ...small].join(""));
}
