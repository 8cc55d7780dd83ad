// The moves of a finished match that cost the person most.
import { cardFace } from "./art/cards.js";
import { cardName } from "./boards/dealer.js";
import { showDialog } from "./dialog.js";
import { h } from "./dom.js";
import { named, percent, t } from "./words.js";

/** A smaller cost would read as nothing. */
const leastCost = 0.005;

export const costlyMoves = ({ moves }) => moves.filter(({ cost }) => cost >= leastCost);

/** The two lines that set the move played against the best. */
export const comparison = (board, { played, value, best, best_value: bestValue }) =>
  [t("review.played", board.nameOf(played), percent(value)), t("review.best", board.nameOf(best), percent(bestValue))];

function entry(board, move, index) {
  const { scene } = move;
  const own = scene.seat % 2;
  const where = [t("table.hand", scene.number), scene.lance && t(`lance.${scene.lance}`),
    `${scene.scores[own]}–${scene.scores[1 - own]}`];
  const [played, best] = comparison(board, move);
  return h("li", {}, h("button.costly", { value: index },
    h("span.held", {}, scene.hand.map((card) => h("img", { src: cardFace(card), alt: cardName(card) }))),
    h("span.lines", {}, h("small", {}, where.filter(Boolean).join(" · ")), h("span", {}, played), h("span.best", {}, best)),
    h("b", {}, `−${percent(move.cost)}`)));
}

/** Resolves to the move that the person wants to see, if any. */
export async function showReview(board, review) {
  const moves = costlyMoves(review);
  const adviser = named("player", review.adviser);
  const chosen = await showDialog("review", t("review.title"),
    h("p.aside", {}, t(moves.length ? "review.about" : "review.flawless", adviser, review.decisions)),
    moves.length > 0 && h("ol", {}, moves.map((move, index) => entry(board, move, index))),
    h("button.primary", { value: "replay" }, t("review.whole")));
  return chosen === "replay" ? chosen : moves[chosen];
}
