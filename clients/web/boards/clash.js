// Clash's board: the display that it shares with the replay page, and the person's orders.
import { portrait } from "../art/portraits.js";
import { Display, setText } from "../clash/display.js";
import { Timeline } from "../clash/timeline.js";
import { fill, h, range } from "../dom.js";
import { messageOf } from "../problems.js";
import { nameplate } from "../sitters.js";
import { playSound } from "../sound.js";
import { named, percent, t } from "../words.js";

/** The next step is asked for this long before it is needed, so that motion does not stall on the network. */
const lead = 90; // ms
/** How long a hint stays on the arena. */
const adviceLasts = 5000; // ms
/** An adviser that is this likely to wait has no play worth showing. */
const surelyWaits = 0.9;
const nudges = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const isInZone = (zone, { column, row }) => Boolean((zone[row] >> column) & 1);

export class ClashBoard extends Display {
  realTime = true;
  /** The slot that the person has picked up, and the tile that they point at. */
  picked = null;
  cursor = { column: 8, row: 9 };
  /** Plays that wait for a step or for elixir, oldest first, each with its `slot`, `card`, `column` and `row`. */
  orders = [];
  /** The order on its way to the arena. */
  sent = null;
  /** The hint on show: when it `expires`, and the `order` that it suggests, if any. */
  advice = null;
  wantsAdvice = false;
  #adviser = null;

  constructor({ pace, sitters, seated }) {
    super({ t, named }, seated ? (slot) => this.pick(slot) : null);
    Object.assign(this, { pace, sitters, seated });
    this.timeline = new Timeline(pace);
    this.status = h("p.status", { role: "status" }, t("clash.pick"));
    this.advise = h("button.advise", { hidden: true, onclick: () => this.askForAdvice() },
      t("hint.ask"), h("kbd", { ariaHidden: true }, "H"));
    this.guidance = h("div.guidance", { hidden: !seated }, this.status, this.advise);
    this.arena.element.after(this.guidance);
    if (seated) this.listen();
    pace.onframe = () => this.paintNow();
  }

  /** A function that resolves to the server's hint. */
  set adviser(adviser) {
    this.#adviser = adviser;
    this.advise.hidden = false;
  }

  announce(text) {
    if (text || this.announced) setText(this.status, text || this.instruction);
    this.announced = Boolean(text);
  }

  get instruction() {
    return t(this.picked === null ? "clash.pick" : "clash.place");
  }

  /** A card may be tapped and then its tile, or dragged there. */
  listen() {
    const point = (event) => {
      const tile = event.target !== this.advise && this.arena.tileAt(event.clientX, event.clientY);
      if (tile) this.cursor = tile;
      return tile;
    };
    this.element.onpointermove = this.element.onpointerdown = point;
    this.element.onpointerup = (event) => point(event) && this.order();
  }

  pick(slot) {
    if (slot !== null && !this.panels[0].slots[slot].value) return; // it waits for a card
    this.picked = slot;
    this.orders = this.orders.filter((order) => order.slot !== slot);
    for (const [each, button] of this.panels[0].slots.entries()) button.ariaPressed = each === slot;
    setText(this.status, this.instruction);
  }

  allows(order) {
    return isInZone(this.timeline.latest.hand[order.slot].zone, order);
  }

  /** Where the rules move a card that does not fit, the order goes to the nearest tile where it does. */
  snapped(order) {
    const { arena, hand } = this.timeline.latest;
    if (!arena.snaps || this.allows(order)) return order;
    const away = ({ column, row }) => Math.hypot(column - order.column, row - order.row);
    const tiles = range(arena.rows).flatMap((row) => range(arena.columns).map((column) => ({ column, row })))
      .filter((tile) => isInZone(hand[order.slot].zone, tile));
    return { ...order, ...tiles.reduce((best, tile) => (away(tile) < away(best) ? tile : best), tiles[0]) };
  }

  /** The picked card at the cursor, as the scene on show has it. */
  held({ hand, arena }) {
    const { card, zone } = hand[this.picked] ?? {};
    return card ? this.snapped({ slot: this.picked, card, zone, figures: arena.cards[card], ...this.cursor }) : null;
  }

  order() {
    const order = this.painted && this.held(this.painted.scene);
    if (!order) return;
    if (!this.allows(order)) return setText(this.status, t("clash.not_there"));
    this.orders.push(order);
    this.advice = null;
    this.pick(null);
  }

  press({ key }) {
    if (!this.seated || !this.timeline.latest) return false;
    const { columns, rows } = this.timeline.latest.arena;
    if (/^[1-4]$/.test(key)) {
      document.activeElement.blur(); // or Enter would press the button that has the focus
      this.pick(key - 1);
    } else if (key.toLowerCase() === "h" && this.#adviser) {
      this.askForAdvice();
    } else if (key === "Escape") {
      this.orders = [];
      this.pick(null);
    } else if (key === "Enter" || key === " ") this.order();
    else if (Object.hasOwn(nudges, key)) {
      const [right, up] = nudges[key];
      this.cursor = {
        column: Math.max(0, Math.min(this.cursor.column + right, columns - 1)),
        row: Math.max(0, Math.min(this.cursor.row + up, rows - 1)),
      };
    } else return false;
    return true;
  }

  /** The hint is fetched at the next step, when the seat is due. */
  askForAdvice() {
    this.wantsAdvice = true;
    this.advise.blur(); // or Enter would ask again
  }

  /** Marks the adviser's likeliest play, and picks its card up so that Enter makes it. Clash has no chances of winning. */
  async showAdvice() {
    this.wantsAdvice = false;
    this.advice = { expires: this.pace.now + adviceLasts * this.pace.speed };
    const { moves, error } = await this.#adviser().catch((error) => ({ error }));
    if (error) return setText(this.status, messageOf(error));
    const { hand, arena } = this.timeline.latest;
    const [card, column, row] = moves.find(({ move }) => move !== "wait")?.move.split(" ") ?? [];
    const slot = hand.findIndex((each) => each.card === card);
    const waits = moves[0].move === "wait";
    if (slot < 0 || (waits && moves[0].probability >= surelyWaits)) return setText(this.status, t("hint.wait"));
    const name = arena.cards[card].name ?? named("unit", card);
    this.cursor = { column: Number(column), row: Number(row) };
    this.pick(slot);
    this.advice.order = this.held(this.timeline.latest);
    setText(this.status, waits ? t("hint.wait_or", name, percent(moves[0].probability)) : t("hint.place", name));
  }

  async ask() {
    if (this.wantsAdvice) await this.showAdvice();
    const { hand, frame } = this.timeline.latest;
    this.orders = this.orders.map((order) => this.snapped(order))
      .filter((order) => hand[order.slot].card === order.card && this.allows(order));
    if (!this.orders.length || !hand[this.orders[0].slot].ready) return "wait";
    this.sent = { ...this.orders.shift(), frame };
    return `${this.sent.card} ${this.sent.column} ${this.sent.row}`;
  }

  verdict({ scores, winner }) {
    return { figures: scores, reason: winner !== null && scores[0] === scores[1] && t("clash.tiebreak") };
  }

  show(story) {
    const step = story.at(-1);
    this.timeline.jump(step);
    this.panels.forEach(({ who }, side) => {
      const sitter = this.sitters[step.scene.seat ^ side];
      fill(who, h("img", { src: portrait(sitter), alt: "" }), h("strong", {}, nameplate(sitter)));
    });
  }

  async play(step) {
    if (!this.timeline.latest) {
      this.show([step]);
      return this.pace.wait(1000);
    }
    const { scores, plays, arena } = step.scene;
    const before = this.timeline.latest;
    if (`${scores}` !== `${before.scores}`) playSound("tower");
    for (const { card, frame } of plays) if (frame >= before.frame) playSound(arena.cards[card].spell ? "spell" : "deploy");
    const left = this.timeline.add(step);
    await this.pace.wait(step.scene.over ? left + 900 : left - lead * this.pace.speed);
  }

  paintNow() {
    const moment = this.timeline.moment();
    if (!moment) return;
    const { scene } = moment.step;
    if (scene.frame > this.sent?.frame) this.sent = null;
    if (this.pace.now > this.advice?.expires) {
      this.advice = null;
      setText(this.status, this.instruction);
    }
    this.painted = moment.step;
    this.guidance.classList.toggle("over", scene.over);
    const waiting = [this.sent, ...this.orders].filter(Boolean);
    for (const [slot, button] of this.panels[0].slots.entries()) {
      button.classList.toggle("ordered", waiting.some((order) => order.slot === slot));
    }
    const held = this.held(scene);
    this.paint(moment, [...waiting, this.advice?.order].filter(Boolean), held && { ...held, allowed: this.allows(held) });
  }
}
