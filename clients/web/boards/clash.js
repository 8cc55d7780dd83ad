// Clash's board: the display that it shares with the replay page, and the person's orders.
import { portrait } from "../art/portraits.js";
import { Display, setText } from "../clash/display.js";
import { Timeline } from "../clash/timeline.js";
import { fill, h, range } from "../dom.js";
import { named, t } from "../words.js";

/** The next step is asked for this long before it is needed, so that motion does not stall on the network. */
const lead = 90; // ms
const nudges = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const isInZone = (zone, { column, row }) => Boolean((zone[row] >> column) & 1);

export class ClashBoard extends Display {
  /** The slot that the person has picked up, and the tile that they point at. */
  picked = null;
  cursor = { column: 8, row: 9 };
  /** Plays that wait for a step or for elixir, oldest first, each with its `slot`, `card`, `column` and `row`. */
  orders = [];
  /** The order on its way to the arena. */
  sent = null;

  constructor({ pace, sitters, seated }) {
    super({ t, named }, seated ? (slot) => this.pick(slot) : null);
    Object.assign(this, { pace, sitters, seated });
    this.timeline = new Timeline(pace);
    this.hint = h("p.hint", { role: "status", hidden: !seated }, t("clash.pick"));
    this.arena.element.after(this.hint);
    if (seated) this.listen();
    pace.onframe = () => this.paintNow();
  }

  /** A card may be tapped and then its tile, or dragged there. */
  listen() {
    const point = (event) => {
      const tile = this.arena.tileAt(event.clientX, event.clientY);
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
    setText(this.hint, t(slot === null ? "clash.pick" : "clash.place"));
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
    if (!this.allows(order)) return setText(this.hint, t("clash.not_there"));
    this.orders.push(order);
    this.pick(null);
  }

  press(key) {
    if (!this.seated || !this.timeline.latest) return false;
    const { columns, rows } = this.timeline.latest.arena;
    if (/^[1-4]$/.test(key)) {
      document.activeElement.blur(); // or Enter would press the button that has the focus
      this.pick(key - 1);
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

  async ask() {
    const { hand, frame } = this.timeline.latest;
    this.orders = this.orders.map((order) => this.snapped(order))
      .filter((order) => hand[order.slot].card === order.card && this.allows(order));
    if (!this.orders.length || !hand[this.orders[0].slot].ready) return "wait";
    this.sent = { ...this.orders.shift(), frame };
    return `${this.sent.card} ${this.sent.column} ${this.sent.row}`;
  }

  show(step) {
    this.timeline.jump(step);
    this.panels.forEach(({ who }, side) => {
      const sitter = this.sitters[step.scene.seat ^ side];
      fill(who, h("img", { src: portrait(sitter), alt: "" }),
        h("strong", {}, sitter.label, sitter.level && h("small", {}, named("level", sitter.level))));
    });
  }

  async play(step) {
    if (!this.timeline.latest) {
      this.show(step);
      return this.pace.wait(1000);
    }
    const left = this.timeline.add(step);
    await this.pace.wait(step.scene.over ? left + 900 : left - lead * this.pace.speed);
  }

  paintNow() {
    const moment = this.timeline.moment();
    if (!moment) return;
    const { scene } = moment.step;
    if (scene.frame > this.sent?.frame) this.sent = null;
    this.painted = moment.step;
    const waiting = [this.sent, ...this.orders].filter(Boolean);
    for (const [slot, button] of this.panels[0].slots.entries()) {
      button.classList.toggle("ordered", waiting.some((order) => order.slot === slot));
    }
    const held = this.held(scene);
    this.paint(moment, waiting, held && { ...held, allowed: this.allows(held) });
  }
}
