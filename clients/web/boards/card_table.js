// What Truco and Mus share: the felt and its seats, talk, the score, the log, and asking the person for a move.
//
// A game's `script(before, step)` yields the beats that lead from one step to the next. A beat has a `line` for the log,
// something to `act` out, or both. Playing a step does both, and jumping to one writes the lines of all that came before.
import { portrait } from "../art/portraits.js";
import { fill, h } from "../dom.js";
import { asObject, nameplate } from "../sitters.js";
import { playSound } from "../sound.js";
import { listOf, t } from "../words.js";
import { Dealer } from "./dealer.js";
import { Hints } from "./hints.js";
import { Senas } from "./senas.js";

/** The edges of the felt, from the viewer's onward in the order of play. */
const sidesFor = { 2: ["bottom", "top"], 4: ["bottom", "right", "top", "left"] };

export const tag = (text, kind = "") => h(`span.tag.${kind}`, {}, text);

export class CardTable {
  /** The steps so far. The last is on show. */
  story = [];
  /** A function that resolves to the server's hint, where hints are allowed. */
  adviser = null;
  /** Ends the question that is being put, with null for an answer. */
  withdraw = () => {};
  #keys = {};

  constructor({ pace, sitters, seated }) {
    Object.assign(this, { pace, sitters, seated });
    this.places = sidesFor[sitters.length].map((side) => ({
      side,
      face: h("img.face", { alt: "" }),
      pointer: h("span.pointer", { hidden: true, role: "img" }),
      mano: h("span.mano", { hidden: true }, t("table.mano")),
      name: h("strong"),
      tags: h("div.tags"),
      bubble: h("div.bubble", { hidden: true }),
      hand: h("div.hand"),
    }));
    for (const place of this.places) {
      const { side, face, pointer, mano, name, tags, bubble, hand } = place;
      place.plate = h("div.plate", {}, h("div.head", {}, face, pointer, mano), name, bubble);
      place.element = h(`div.seat.${side}`, {}, place.plate, hand, tags);
    }
    this.middle = h("div.middle");
    this.banner = h("div.banner", { hidden: true });
    this.felt = h("div.felt", { "data-seats": sitters.length });
    this.dealer = new Dealer(this.felt, pace);
    fill(this.felt, this.dealer.deck, this.middle, this.places.map(({ element }) => element), this.banner);
    this.score = h("div.score");
    this.log = h("div.log", { role: "log", tabIndex: 0, "aria-label": t("table.log"), "aria-live": seated ? "polite" : "off" });
    this.prompt = h("p.prompt", { role: "status" });
    this.buttons = h("div.buttons");
    this.hints = new Hints(this);
    this.senas = new Senas(this);
    this.element = h(seated ? "div.card-table.seated" : "div.card-table", {}, this.score, h("div.rim", {}, this.felt),
      h("div.actions", {}, h("div.guide", {}, this.prompt, this.hints.button), this.buttons), this.log);
  }

  get step() {
    return this.story.at(-1);
  }

  get viewer() {
    return this.step.scene.seat;
  }

  place(seat) {
    return this.places[(seat - this.viewer + this.places.length) % this.places.length];
  }

  label(seat) {
    return this.sitters[seat].label;
  }

  isPerson(seat) {
    return this.seated && seat === this.viewer;
  }

  isOwn(team) {
    return team % 2 === this.viewer % 2;
  }

  /** With `asWinner`, as it reads after "for". */
  teamLabel(team, asWinner = false) {
    const members = this.sitters.filter(({ seat }) => seat % 2 === team);
    if (members.length === 1 || !this.sitters.some(({ you }) => you)) {
      return listOf(members.map((sitter) => (asWinner ? asObject(sitter) : sitter.label)));
    }
    return t(`${asWinner ? "for" : "team"}.${members.some(({ you }) => you) ? "us" : "them"}`);
  }

  /** As in "Envido: 2 points for us". */
  award(what, points, team) {
    return t(points === 1 ? "table.point" : "table.points", what, points, this.teamLabel(team, true));
  }

  /** A seat's cards in a step, or null if they are face down. */
  static handIn({ scene, scenes }, seat) {
    return scenes?.[seat].hand ?? (seat === scene.seat ? scene.hand : null);
  }

  async play(step) {
    const before = this.step;
    this.story.push(step);
    for (const { line, act } of this.script(before, step)) {
      if (line) this.log.append(this.#written(line));
      if (line) this.log.scrollTop = this.log.scrollHeight;
      await act?.();
    }
  }

  /** With `linger`, a step that ends a hand shows that hand, and not the deal that follows. */
  show(story, { linger = false } = {}) {
    this.story = [...story];
    const lines = story.map((step, index) => [...this.script(story[index - 1], step)].flatMap(({ line }) => line ?? []));
    fill(this.log, lines.flat().map((line) => this.#written(line)));
    this.hush();
    this.banner.hidden = true;
    this.senas.gestures = [];
    const ended = this.endsHand(story.at(-2), this.step);
    this.drawStill(ended && linger ? story.at(-2) : null);
    for (const line of ended && !linger ? [] : lines.at(-1)) if (line.tone !== undefined) this.#speak(line);
    requestAnimationFrame(() => this.log.scrollTo(0, this.log.scrollHeight)); // it may not be on the page yet
  }

  #written({ kind, seat, text }) {
    if (seat === undefined) return h(`p.${kind}`, {}, text);
    return h(this.isOwn(seat) ? "p.own" : "p.rival", {}, h("b", {}, `${this.label(seat)}:`), ` ${text}`);
  }

  #speak({ seat, text, brief = text, tone }) {
    const { bubble } = this.place(seat);
    Object.assign(bubble, { hidden: false, textContent: brief, className: `bubble ${tone}` });
    this.pace.animate(bubble, { scale: [0.3, 1.15, 1], opacity: [0, 1, 1] }, 350);
  }

  hush() {
    for (const { bubble } of this.places) bubble.hidden = true;
  }

  // The beats.

  pause(milliseconds) {
    return { act: () => this.pace.wait(milliseconds) };
  }

  /** `tone` is "", "loud" or "whisper". The bubble holds `brief`, if the text is too long for it. */
  said(seat, text, tone = "", brief = text) {
    const line = { seat, text, tone, brief };
    const act = () => {
      this.#speak(line);
      playSound({ loud: "call", whisper: "sign" }[tone] ?? "word");
    };
    return { line, act };
  }

  news(text, team) {
    return { line: { kind: "news", text }, act: () => playSound(this.isOwn(team) ? "gain" : "loss") };
  }

  proclaimed(text, team, milliseconds) {
    const news = this.news(text, team);
    const act = async () => {
      news.act();
      Object.assign(this.banner, { hidden: false, textContent: text });
      this.banner.classList.toggle("rival", !this.isOwn(team));
      this.pace.animate(this.banner, { opacity: [0, 1], scale: [0.85, 1] }, 300);
      await this.pace.wait(milliseconds);
      this.banner.hidden = true;
    };
    return { ...news, act };
  }

  dealt({ number }, draw) {
    const act = () => {
      this.hush();
      this.senas.gestures = [];
      draw();
      this.drawPoints();
      playSound("deal");
      return this.pace.wait(850);
    };
    return { line: { kind: "heading", text: t("table.hand", number) }, act };
  }

  /** `gaze` is a direction on the screen. */
  drawSeat(seat, { turn, mano, tags, gaze, sign }) {
    const place = this.place(seat);
    const face = portrait(this.sitters[seat], gaze, sign);
    if (place.face.src !== face) place.face.src = face;
    place.element.classList.toggle("turn", turn);
    place.element.classList.toggle("rival", !this.isOwn(seat));
    place.mano.hidden = !mano;
    fill(place.name, nameplate(this.sitters[seat]));
    fill(place.tags, tags);
  }

  /** `tally` draws a number of points. `note` is the heading, such as the target. */
  drawScore(scores, tally, note) {
    const own = this.viewer % 2;
    const rows = [own, 1 - own].map((team) => h(team === own ? "div.side" : "div.side.rival", {},
      h("span", {}, this.teamLabel(team)), h("b", {}, scores[team]), h("img", { src: tally(scores[team]), alt: "" })));
    const before = [...this.score.querySelectorAll("b")].map((figure) => figure.textContent);
    fill(this.score, h("small", {}, note), rows);
    this.score.querySelectorAll("b").forEach((figure, row) => {
      if (before[row] && before[row] !== figure.textContent) this.pace.animate(figure, { scale: [1.9, 1] }, 700);
    });
  }

  announce(text) {
    if (this.prompt.textContent !== text) this.prompt.textContent = text;
  }

  /** A button that a key also presses. `move` is what it plays, if it plays anything. */
  action(label, key, onclick, { move = "", kind = "" } = {}) {
    const keycap = h("kbd", { "aria-hidden": true }, key === "enter" ? t("key.enter") : key.toUpperCase());
    const button = h(`button.${kind}`, { value: move, onclick }, label, keycap);
    this.bind(key, () => button.click());
    return button;
  }

  bind(key, action) {
    this.#keys[key] = action;
  }

  /** Lets the person press the cards in their hand, also by number. */
  enableCards(allowed, onpress) {
    [...this.places[0].hand.children].forEach((element, index) => {
      element.disabled = !allowed(element.value);
      element.onclick = () => onpress(element);
      this.bind(`${index + 1}`, () => element.click());
    });
  }

  /** `offer` is given the function that answers, and returns the buttons. A `move` can be advised on. */
  async question(prompt, offer, { move = false } = {}) {
    const answered = new Promise((resolve) => {
      this.withdraw = () => resolve(null);
      this.announce(prompt);
      this.hints.offer(move);
      fill(this.buttons, offer(resolve));
      this.element.classList.add("asking");
      if (move) playSound("turn");
    });
    try {
      return await this.pace.until(answered);
    } finally {
      this.element.classList.remove("asking");
      this.hints.offer(false);
      for (const card of this.places[0].hand.children) Object.assign(card, { disabled: true, ariaPressed: null });
      this.#keys = {};
      this.announce("");
      fill(this.buttons);
    }
  }

  /** A key that is held down changes a bet, but never answers one question after another. */
  press({ key, repeat }) {
    const action = this.#keys[key.toLowerCase()] ?? this.senas.keys[key.toLowerCase()];
    if (!repeat || key.startsWith("Arrow")) action?.();
    return Boolean(action);
  }
}
