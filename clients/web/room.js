// What surrounds a board: the bar with its controls, the keys, and the notices that cover it.
//
// A board shows the last of a list of steps at once with `show`, or acts the next step out with `play`. A step has a
// `scene`, and for an onlooker the `scenes` of all seats. `ask` resolves to the person's move, `announce` shows a line of
// status, `press` says whether the board used a key, and `verdict` says how a finished match was decided.
import { offers } from "./api.js";
import { icons } from "./art/icons.js";
import { showDialog } from "./dialog.js";
import { fill, h, isShortcut, select } from "./dom.js";
import { games } from "./games.js";
import { Interrupted, Pace } from "./pace.js";
import { asObject, labelled } from "./sitters.js";
import { isMuted, playSound, setMuted } from "./sound.js";
import { preferences } from "./storage.js";
import { listOf, t } from "./words.js";

const speeds = [0.5, 1, 2, 4, 8];

export class Room {
  pace = new Pace();
  /** While leaving would give a match up: the key of the warning. */
  unfinished = null;
  /** Actions by `KeyboardEvent.key`, in lower case. The board gets the other keys. */
  keys = {
    p: () => this.pause(),
    s: () => this.mute(!isMuted()),
    "+": () => this.shiftSpeed(1),
    "-": () => this.shiftSpeed(-1),
    "?": () => this.help(),
  };
  #onkey = (event) => {
    if (!isShortcut(event)) return;
    const action = this.keys[event.key.toLowerCase()];
    action?.(event);
    if (action || this.board.press(event)) event.preventDefault();
  };
  /** Where a reload cannot return to the match, the browser asks first. */
  #onunload = (event) => this.unfinished && !offers("resume") && event.preventDefault();

  static outcomeOf({ winner, seat }) {
    return winner === null ? "draw" : winner === seat % 2 ? "won" : "lost";
  }

  /** `seated` says whether a person plays, or only looks on. `exit` is the key of the way out's label. */
  constructor(game, sitters, seated, exit = "room.leave") {
    this.game = game;
    this.sitters = labelled(sitters);
    this.board = new games[game].Board({ pace: this.pace, sitters: this.sitters, seated });
    const kept = preferences.get(`speed.${game}`);
    this.pace.speed = speeds.includes(kept) ? kept : 1;
    const onchange = ({ target }) => {
      this.setSpeed(Number(target.value));
      target.blur(); // the keys are the table's again
    };
    this.speed = select({ name: "speed", "aria-label": t("room.speed"), onchange },
      speeds.map((speed) => [speed, `${speed}×`]), this.pace.speed);
    this.pauser = h("button.pause", { onclick: () => this.pause() }, t("room.pause"));
    this.muter = h("button.mute", { onclick: () => this.mute(!isMuted()), title: t("room.mute"), ariaLabel: t("room.mute") });
    this.drawMuter();
    this.notice = h("div.notice", { hidden: true });
    this.footer = h("footer");
    this.element = h("main.room", { "data-game": game },
      h("header", {},
        h("button.leave", { onclick: () => this.askToLeave() }, `‹ ${t(exit)}`),
        h("h1", {}, t(`game.${game}`)),
        this.pauser,
        this.speed,
        this.muter,
        h("button", { onclick: () => this.help(), "aria-label": t("room.help") }, "?")),
      h("div.stage", {}, this.board.element, this.notice),
      this.footer);
  }

  /** Shows the room and starts `work`. Resolves to what `leave` is given, or fails as the work does. */
  run(work) {
    fill(document.body, this.element);
    document.addEventListener("keydown", this.#onkey);
    window.addEventListener("beforeunload", this.#onunload);
    return new Promise((resolve, reject) => {
      this.leave = resolve;
      this.fail = reject;
      this.begin(work);
    }).finally(() => {
      document.removeEventListener("keydown", this.#onkey);
      window.removeEventListener("beforeunload", this.#onunload);
      this.pace.stop();
    });
  }

  /** Starts `work` in place of whatever was under way. */
  begin(work) {
    this.pace.interrupt();
    this.notice.hidden = true;
    work().catch((error) => error instanceof Interrupted || this.fail(error));
  }

  pause(paused = !this.pace.paused) {
    this.pace.paused = paused;
    this.pauser.textContent = t(paused ? "room.resume" : "room.pause");
    this.pauser.classList.toggle("primary", paused);
  }

  setSpeed(speed) {
    this.speed.value = this.pace.speed = speed;
    preferences.set(`speed.${this.game}`, speed);
  }

  shiftSpeed(by) {
    this.setSpeed(speeds[speeds.indexOf(this.pace.speed) + by] ?? this.pace.speed);
  }

  mute(muted) {
    setMuted(muted);
    this.drawMuter();
    playSound("turn");
  }

  drawMuter() {
    this.muter.ariaPressed = isMuted();
    fill(this.muter, h("img", { src: isMuted() ? icons.muted : icons.sound, alt: "" }));
  }

  /** The match stands still behind a dialog. */
  async interpose(...dialog) {
    const wasPaused = this.pace.paused;
    this.pause(true);
    const answer = await showDialog(...dialog);
    this.pause(wasPaused);
    return answer;
  }

  help() {
    const topics = [this.game, ...(this.board.helpTopics ?? []), "room"];
    const paragraphs = topics.flatMap((topic) => t(`help.${topic}`).split("\n")).map((text) => h("p", {}, text));
    this.interpose("help", t(`game.${this.game}`), paragraphs, h("button.primary", {}, t("room.close")));
  }

  async askToLeave() {
    const answer = !this.unfinished ? "leave" : await this.interpose("confirm", t("leave.title"), h("p", {}, t(this.unfinished)),
      h("div.row", {}, h("button.primary", { value: "stay" }, t("leave.stay")), h("button", { value: "leave" }, t("room.leave"))));
    if (answer === "leave") this.leave();
  }

  /** Covers the board. `actions` are [key of the label, what it does]. Returns their `buttons`, and a `status` line. */
  announce(kind, title, detail, actions) {
    const buttons = actions.map(([key, onclick], index) => h(index ? "button" : "button.primary", { onclick }, t(key)));
    const status = h("small", { role: "status" });
    fill(this.notice,
      h(`section.${kind}`, { role: "alert" }, h("h2", {}, title), h("p", {}, detail), status, h("div", {}, buttons)));
    this.notice.hidden = false;
    this.pace.animate(this.notice.firstChild, { opacity: [0, 1], scale: [0.8, 1] }, 400);
    buttons[0].focus();
    return { buttons, status };
  }

  announceResult(scene, actions) {
    const own = scene.seat % 2;
    const { figures, reason } = this.board.verdict(scene);
    const outcome = Room.outcomeOf(scene);
    const team = this.sitters.filter(({ seat }) => seat % 2 === scene.winner).map(asObject);
    const namesWinners = !this.board.seated && outcome !== "draw";
    const title = namesWinners ? t("result.for", listOf(team)) : t(`result.${outcome}`);
    const detail = [figures && h("b", {}, `${figures[own]} – ${figures[1 - own]}`), reason && h("span", {}, reason)];
    return this.announce(`result.${outcome}`, title, detail, actions);
  }
}
