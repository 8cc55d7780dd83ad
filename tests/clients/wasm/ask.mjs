// node ask.mjs METHOD: asks each question of standard input, a line of JSON, and prints each reply or error likewise.
// A question has the `game`, the `player` or the path of a policy, and the `request`, with its seed as text.
import { readFile } from "node:fs/promises";
import { argv, stdin } from "node:process";
import { createInterface } from "node:readline";
import { open, openPolicy, PalestraError } from "palestra";

const players = new Map();

async function playerOf(game, name) {
  const key = `${game}/${name}`;
  if (!players.has(key)) players.set(key, await (name.includes("/") ? openPolicy(await readFile(name)) : open(game, name)));
  return players.get(key);
}

for await (const line of createInterface({ input: stdin })) {
  const { game, player, request: { view, seed, ...more } } = JSON.parse(line);
  try {
    console.log(JSON.stringify((await playerOf(game, player))[argv[2]](view, { seed: BigInt(seed), ...more })));
  } catch (error) {
    if (!(error instanceof PalestraError)) throw error;
    console.log(JSON.stringify({ error: error.message, code: error.code }));
  }
}
