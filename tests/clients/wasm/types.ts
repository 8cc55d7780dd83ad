// Never run: ./run lint has tsc check that a user's program compiles, and that its mistakes do not.
import { type Adaptation, deal, open, openPolicy, PalestraError } from "../../../clients/wasm/package/index.js";

const match = await deal("truco", { rules: { players: 4 }, seed: 7n });
const player = await open("truco", "champion", { rules: { players: 4 } });
let adaptation: Adaptation | undefined;
try {
  const [seat] = match.status().due;
  const answer = player.act(match.view(seat), { seed: 7, level: "adaptive", style: "bold", adaptation });
  adaptation = answer.adaptation;
  adaptation?.results.push("win");
  match.play(seat, answer.move);
} catch (error) {
  if (error instanceof PalestraError && error.code === "bad_view") console.log(error.message);
}
const view = { rules: {}, seat: 1, mano: 0, scores: [3, 7], hand: ["6b", "5b", "2o"], moves: ["0:4c"] };
(await openPolicy(new Uint8Array(), { level: 0.35 })).explain(view).probabilities?.map(({ move }) => move.length);

// @ts-expect-error: there is no such style
player.act(view, { style: "timid" });
// @ts-expect-error: a seed is a number
player.act(view, { seed: "7" });
// @ts-expect-error: the answer is an object, and not the move
match.play(0, player.act(view));
// @ts-expect-error: it must be awaited
open("truco").act(view);
// @ts-expect-error: a policy is bytes, and not a path
openPolicy("policy.safetensors");
