// The person's choices in Mus, other than signs. What is offered comes from the legal moves alone.
import { h } from "../dom.js";
import { t } from "../words.js";

/** What follows the act in each legal move that has it. */
const argumentsOf = (legal, act) =>
  legal.filter((move) => move.startsWith(`${act} `)).map((move) => move.slice(act.length + 1));

export function askInMus(board, legal) {
  const { scene } = board.step;
  const bet = scene.lances.find(({ state }) => state === "answering");
  const lance = scene.lance && t(`lance.${scene.lance}`);
  const prompt = bet
    ? t(bet.ordago ? "mus.answer_ordago" : "mus.answer", lance, bet.stake, bet.forfeit)
    : t(`mus.ask_${scene.phase}`, lance);
  return board.question(prompt, (answer) => {
    const plain = (move, key, kind) =>
      legal.includes(move) && board.action(t(`move.${move}`), key, () => answer(move), { move, kind });
    if (scene.phase === "discard") return discard(board, legal, answer);
    return [
      plain("mus", "m"), plain("corto", "c", "primary"),
      plain("quiero", "q", "primary"), plain("no_quiero", "n", "refuse"), plain("paso", "n"),
      stake(board, argumentsOf(legal, "envido"), Boolean(bet), answer), plain("ordago", "o", "bold"),
    ];
  }, { move: true });
}

function discard(board, legal, answer) {
  const chosen = new Set();
  const button = board.action(t("move.descarte"), "d", () => answer(button.value), { kind: "primary.discard" });
  const update = () => {
    const same = (cards) => cards.length === chosen.size && cards.every((card) => chosen.has(card));
    const cards = argumentsOf(legal, "descarte").find((each) => same(each.split(" ")));
    Object.assign(button, { disabled: !cards, value: cards ? `descarte ${cards}` : "" });
    for (const card of board.places[0].hand.children) card.ariaPressed = chosen.has(card.value);
    board.hints.label();
  };
  board.hints.onadvice = ([best]) => {
    chosen.clear();
    for (const card of best.split(" ").slice(1)) chosen.add(card);
    update();
  };
  board.enableCards(() => true, (element) => {
    if (!chosen.delete(element.value)) chosen.add(element.value);
    update();
  });
  update();
  return button;
}

function stake(board, amounts, raising, answer) {
  if (!amounts.length) return null;
  let index = 0;
  const label = h("span");
  const button = board.action(label, "e", () => answer(button.value));
  const shift = (by) => {
    index = Math.max(0, Math.min(index + by, amounts.length - 1));
    button.value = `envido ${amounts[index]}`;
    label.textContent = t(raising ? "say.mas" : "say.envido_n", amounts[index]);
    board.hints.label();
  };
  board.hints.onadvice = (moves) => shift(amounts.indexOf(argumentsOf(moves, "envido")[0]) - index);
  const stepper = (text, key, by) => {
    board.bind(key, () => shift(by));
    return h("button", { onclick: () => shift(by), "aria-label": t(by > 0 ? "mus.more" : "mus.less") }, text);
  };
  shift(0);
  return h("div.stepper", {}, stepper("−", "arrowdown", -1), button, stepper("+", "arrowup", 1));
}
