// What the build's champions.js holds, for tsc: each champion's file, by the full name of its game.
export const champions: Record<string, URL>;
