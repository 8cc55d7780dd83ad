// Gazes and signs, in Mus and in Truco for pairs.
//
// A window for signs never holds the match up. The person's gaze is a standing choice; they are asked for a sign only
// while their partner is looking, and the chance passes by itself.
import { icons } from "../art/icons.js";
import { portrait } from "../art/portraits.js";
import { h, select } from "../dom.js";
import { listOf, t } from "../words.js";

/** The name and key of each gaze, and how many seats on from the viewer it falls. */
const gazes = [["partner", "i", 2], ["left", "j", 3], ["right", "l", 1], ["table", "k", null]];
/** In real milliseconds: to make a sign, and for friends to turn their gazes. */
const timeToSign = 6000;
const timeToLook = 4000;

export const isSenasMove = (move) => /^(mira|sena|sin_sena)/.test(move);

function centreOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export class Senas {
  /** By seat: the sign that its face is making. */
  gestures = [];
  /** What the board's keys do at any time. */
  keys = {};

  constructor(board) {
    this.board = board;
    this.choice = select({ name: "gaze", ariaLabel: t("gaze.choose"), title: t("gaze.choose"), onchange: () => this.choice.blur() },
      gazes.map(([name]) => [name, t(`gaze.${name}`)]));
  }

  /** An onlooker is shown every sign, and a seat only those that it made or saw. */
  static signsOf({ scene, scenes }, seat) {
    return (scenes?.[seat] ?? scene).seats[seat].signs ?? [];
  }

  static nameOf(move) {
    const [act, sign] = move.split(" ");
    return act === "sena" ? t("move.sena", t(`sign.${sign}`)) : t(`move.${act}`);
  }

  /** Puts the choice of gaze under the person's name, once the match proves to have señas. */
  #offerGaze() {
    const { seated, places } = this.board;
    if (!seated || this.choice.parentNode) return;
    places[0].name.after(h("label.gaze", {}, h("img", { src: icons.eye, alt: "" }), this.choice));
    for (const [name, key] of gazes) this.keys[key] = () => Object.assign(this.choice, { value: name });
  }

  /** Turns the seat's pointer, which shows only in a window. Returns the direction of its eyes. */
  point(seat, gaze, inWindow) {
    const { board } = this;
    const { face, pointer } = board.place(seat);
    pointer.hidden = !inWindow || !Number.isInteger(gaze);
    if (gaze == null) return [0, 0];
    this.#offerGaze();
    if (gaze === "mesa") return [0, 1];
    const [from, to] = [centreOf(face), centreOf(board.place(gaze).face)];
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    pointer.style.rotate = `${angle}rad`;
    pointer.ariaLabel = t("gaze.at", board.label(gaze));
    pointer.classList.toggle("watching", gaze === board.viewer);
    return [Math.cos(angle), Math.sin(angle)];
  }

  /** The beats of the signs that `step` has and `before` had not. `draw` draws the faces. */
  *script(before, step, draw) {
    const { board } = this;
    for (const { seat } of board.sitters) {
      for (const sign of Senas.signsOf(step, seat)) {
        if (Senas.signsOf(before, seat).includes(sign)) continue;
        const wear = (gesture) => () => {
          this.gestures[seat] = gesture;
          board.place(seat).bubble.hidden = true;
          draw();
        };
        yield { act: wear(sign) };
        yield board.said(seat, `${t(`gesture.${sign}`)} (${t(`sign.${sign}`)})`, "whisper", t(`sign.${sign}`));
        yield board.pause(board.isPerson(seat) ? 700 : 1400);
        yield { act: wear(null) };
      }
    }
  }

  /** The friends who have yet to turn their gaze in this window. */
  #friendsToLook() {
    const { story, step, sitters } = this.board;
    const window = ({ phase, number, lance }) => `${phase} ${number} ${lance}`;
    const steps = story.slice(story.findLastIndex(({ scene }) => window(scene) !== window(step.scene)) + 1);
    return sitters.filter(({ person, you, seat }) =>
      person && !you && !steps.some((each) => each.seat === seat && each.move?.startsWith("mira")));
  }

  /** Resolves to the person's move in a window, or to null if the question is withdrawn. */
  async ask(legal) {
    const { board } = this;
    const { viewer, step } = board;
    const [, , places] = gazes.find(([name]) => name === this.choice.value);
    const look = `mira ${places === null ? "mesa" : (viewer + places) % 4}`;
    if (legal.includes(look)) return look;
    // The first answer in a window fixes everybody's gaze.
    const late = this.#friendsToLook().map(({ label }) => label);
    if (late.length && this.waitedAt !== step) {
      this.waitedAt = step;
      if (!(await this.#timed(t("table.waiting", listOf(late)), timeToLook, () => []))) return null;
    }
    const watchers = board.sitters.filter(({ seat }) => step.scene.seats[seat].gaze === viewer);
    const rivals = watchers.filter(({ seat }) => !board.isOwn(seat)).map(({ label }) => label);
    const signs = legal.filter((move) => move.startsWith("sena "));
    if (!signs.length || watchers.length === rivals.length) return "sin_sena";
    const prompt = rivals.length ? t("senas.watched", listOf(rivals)) : t("senas.alone");
    const hasSigned = step.seat === viewer && step.move?.startsWith("sena ");
    return this.#timed(prompt, timeToSign, (answer) => [
      signs.map((move, index) => {
        const sign = move.slice("sena ".length);
        const face = h("img", { src: portrait(board.sitters[viewer], [0, 0], sign), alt: "" });
        return board.action([face, t(`sign.${sign}`)], `${index + 1}`, () => answer(move), { move, kind: "sign" });
      }),
      board.action(t(hasSigned ? "senas.done" : "move.sin_sena"), "n", () => answer("sin_sena"), { move: "sin_sena", kind: "quiet" }),
    ]);
  }

  /** A question that answers itself with no sign. Its clock stops while the table is paused or a button has the focus. */
  async #timed(prompt, milliseconds, offer) {
    const { board } = this;
    const { pace } = board;
    const clock = h("progress.clock-bar", { max: milliseconds, value: milliseconds, ariaLabel: t("senas.time") });
    let last = pace.now;
    try {
      return await board.question(prompt, (answer) => {
        pace.onframe = () => {
          if (!board.buttons.contains(document.activeElement)) clock.value -= (pace.now - last) / pace.speed;
          last = pace.now;
          if (clock.value <= 0) answer("sin_sena");
        };
        return [offer(answer), clock];
      });
    } finally {
      pace.onframe = null;
    }
  }
}
