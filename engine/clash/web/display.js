// Shows a moment of a battle: the arena, with the clock and each side's panel beside it.
// The web table and the replay page both draw with this folder. CMakeLists.txt says what the page asks of its modules.
import { Arena } from "./arena.js";
import { fill, h, range } from "./dom.js";
import { cardArt } from "./emblems.js";
import { LadderPainter } from "./ladder.js";
import { unitArt } from "./units.js";

export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;

export function setText(element, text) {
  if (element.textContent !== `${text}`) element.textContent = text;
}

const isLadder = (scene) => "taps" in scene;

/** One side's name, crowns, cards and elixir. */
class Panel {
  constructor({ t, named }, own, onpick) {
    Object.assign(this, { t, named, own });
    this.who = h("div.who");
    this.crowns = h("b.crowns", { title: t("clash.crowns") });
    this.slots = range(4).map((slot) =>
      h("button.unit", {
        disabled: !onpick,
        onpointerdown: () => onpick?.(slot),
        onclick: (event) => event.detail === 0 && onpick(slot), // from the keyboard
      }));
    this.next = h("div.next");
    this.level = h("i");
    this.figure = h("b");
    this.elixir = h("div.elixir", { title: t("clash.elixir") }, this.figure, h("div.bar", {}, this.level));
    this.hand = h("div.units", {}, this.slots, this.next);
    this.element = h(own ? "section.panel.own" : "section.panel.rival", {},
      h("header", {}, this.who, this.crowns), this.hand, this.elixir);
  }

  /** `scene` is this side's own, or nothing if its hand is hidden. */
  drawHand(scene) {
    this.hand.hidden = !scene;
    if (!scene) return;
    const { t, named } = this;
    const { cards } = scene.arena;
    const address = (card) => (isLadder(scene) ? cardArt(cards[card], this.own) : unitArt(card, this.own, cards[card].spell));
    const art = (card) => h("img", { src: address(card), alt: "", draggable: false });
    const name = (card) => cards[card].name ?? named("unit", card);
    scene.hand.forEach(({ card, ready }, slot) => {
      const button = this.slots[slot];
      button.classList.toggle("ready", ready);
      button.classList.toggle("vacant", card === null); // it waits for the next card, and keeps its size
      if (button.value === (card ?? "")) return;
      button.value = card ?? "";
      if (card === null) return;
      fill(button, art(card), h("b", {}, cards[card].cost), h("span", {}, name(card)),
        h("kbd", { "aria-hidden": true }, slot + 1));
    });
    if (this.nextCard !== scene.next_card) fill(this.next, h("small", {}, t("clash.next")), art(scene.next_card));
    if (isLadder(scene)) this.next.title = name(scene.next_card);
    this.nextCard = scene.next_card;
  }

  drawElixir(elixir, most) {
    this.elixir.hidden = elixir === null;
    setText(this.figure, Math.floor(elixir));
    this.elixir.style.setProperty("--most", most);
    this.level.style.scale = `${elixir / most} 1`;
  }
}

export class Display {
  arena = new Arena();
  clock = h("b");
  period = h("small");

  /** `words.t` gives the phrase for a key, and `words.named` a card's name. With `onpick`, own cards can be pressed. */
  constructor(words, onpick) {
    this.words = words;
    this.arena.canvas.ariaLabel = words.t("clash.arena");
    this.panels = [new Panel(words, true, onpick), new Panel(words, false)];
    this.element = h("div.clash", {}, this.panels[1].element,
      h("div.clock", { role: "timer" }, this.clock, this.period), this.arena.element, this.panels[0].element);
  }

  /** `moment` is a timeline's. `Arena.paint` describes the rest. */
  paint(moment, orders = [], held = null) {
    const { scene, scenes } = moment.step;
    const { t } = this.words;
    this.panels.forEach((panel, side) => {
      panel.drawHand(side ? scenes?.[scene.seat ^ 1] : scene);
      panel.drawElixir(moment.elixir[side], scene.arena.most_elixir);
      setText(panel.crowns, scene.scores[scene.seat ^ side]);
    });
    const rate = scene.elixir_rate > 1 ? t("clash.fast", scene.elixir_rate) : "";
    const wait = Math.ceil((scene.arena.opens - moment.frame) / scene.arena.frame_rate);
    const late = [t("clash.overtime"), isLadder(scene) && rate].filter(Boolean).join(", ");
    setText(this.period, wait > 0 ? t("clash.opens", wait) : scene.overtime ? late : rate);
    setText(this.clock, minutes(Math.max(0, Math.ceil((scene.ends - moment.frame) / scene.arena.frame_rate))));
    this.element.classList.toggle("ladder", isLadder(scene));
    if (isLadder(scene)) new LadderPainter(this.arena, moment).paint(orders, held);
    else this.arena.paint(moment, orders, held);
  }
}
