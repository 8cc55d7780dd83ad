// The adaptive level's state, which the browser keeps for each game and player. `key` names the two.
import { preferences } from "./storage.js";

/** Nothing for a newcomer, or if what is kept is not a state. */
export function keptAdaptation(key) {
  const { level, matches } = preferences.get(`adaptation.${key}`) ?? {};
  const sound = typeof level === "number" && Math.abs(level) <= 1 && Number.isSafeInteger(matches) && matches >= 0;
  return sound ? { level, matches } : undefined;
}

export const keepAdaptation = (key, adaptation) => preferences.set(`adaptation.${key}`, adaptation);

/** From 0 to 100. The level itself runs from -1 to 1. */
export const strengthOf = ({ level }) => Math.round(50 * (level + 1));
