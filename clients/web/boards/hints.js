// A hint at a card table: each control that plays a move is labelled with the chance of winning after it.
import { h } from "../dom.js";
import { messageOf } from "../problems.js";
import { percent, t } from "../words.js";

/** The cards of a discard may come in any order. */
const keyOf = (move) => move.split(" ").sort().join(" ");

export class Hints {
  button = h("button.advise", { hidden: true, onclick: () => this.ask() }, t("hint.ask"), h("kbd", { ariaHidden: true }, "H"));
  /** Called with the moves, best first, by a question whose controls can be set to one of them. */
  onadvice = null;
  #moves = [];
  /** Counts the questions, so that a late hint is not shown on the next. */
  #question = 0;

  constructor(board) {
    this.board = board;
  }

  /** As each question begins and ends. */
  offer(wanted) {
    ++this.#question;
    this.#moves = [];
    this.onadvice = null;
    this.label();
    Object.assign(this.button, { hidden: !wanted || !this.board.adviser, disabled: false });
    if (!this.button.hidden) this.board.bind("h", () => this.button.click());
  }

  async ask() {
    const { board } = this;
    const question = this.#question;
    this.button.disabled = true;
    const { moves, best, error } = await board.adviser().catch((error) => ({ error }));
    if (question !== this.#question) return;
    this.button.disabled = false;
    if (error) return board.announce(messageOf(error));
    this.button.hidden = true;
    this.best = best;
    this.#moves = moves.filter(({ value }) => typeof value === "number");
    this.onadvice?.(moves.map(({ move }) => move));
    this.label();
    board.announce(t(this.#moves.length ? "hint.best" : "hint.only", board.nameOf(best)));
  }

  /** Again whenever a control comes to stand for another move. */
  label() {
    const { buttons, places } = this.board;
    for (const control of [...buttons.querySelectorAll("button"), ...places[0].hand.children]) {
      const advised = this.#moves.find(({ move }) => keyOf(move) === keyOf(control.value));
      control.classList.toggle("best", Boolean(advised) && advised.move === this.best);
      if (advised) control.dataset.chance = percent(advised.value);
      else delete control.dataset.chance;
    }
  }
}
