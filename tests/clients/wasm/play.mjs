// node play.mjs GAME RULES SEED PLAYER: plays a whole match, and prints its status, record, and each seat's last scene.
import { argv } from "node:process";
import { deal, open } from "palestra";

const [game, rules, seed, name] = argv.slice(2);
const match = await deal(game, { rules: JSON.parse(rules), seed: BigInt(seed) });
const player = await open(game, name);
for (let moves = 0; !match.status().over; ++moves) {
  const [seat] = match.status().due;
  match.play(seat, player.act(match.view(seat), { seed: moves }).move);
}
const status = match.status();
const scenes = status.teams.map((_, seat) => match.show(seat).scene);
console.log(JSON.stringify({ status, scenes, record: match.record() }));
