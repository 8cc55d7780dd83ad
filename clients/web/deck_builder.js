// A dialog in which a person picks a deck's cards.
import { averageCost, deckCard } from "./decks.js";
import { fill, h, range, select } from "./dom.js";
import { named, t } from "./words.js";

const plain = (text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const sortOf = (card) => (card.spell ? "spell" : card.unit.layer);

/** Resolves to the keys of a whole deck, or to null if the person gives up. */
export const buildDeck = (collection, first, own) =>
  new Promise((resolve) => new DeckBuilder(collection, first, own).open(resolve));

class DeckBuilder {
  constructor(collection, first, own) {
    Object.assign(this, { collection, own, chosen: [...first] });
    this.buttons = Object.entries(collection.cards)
      .sort(([, one], [, other]) => one.cost - other.cost || one.name.localeCompare(other.name))
      .map(([key]) => this.button(key, () => this.toggle(key)));
    this.search = h("input", { type: "text", name: "search", placeholder: t("deck.search"), ariaLabel: t("deck.search"),
      autocomplete: "off", oninput: () => this.filter(), onkeydown: (event) => this.pressInSearch(event) });
    this.sort = select({ name: "sort", ariaLabel: t("deck.sort"), onchange: () => this.filter() },
      ["all", "ground", "air", "building", "spell"].map((sort) => [sort, t(`deck.sort.${sort}`)]), "all");
    this.slots = h("div.lineup.chosen", { role: "group", ariaLabel: t("deck.chosen") });
    this.status = h("p", { role: "status" });
    this.nothing = h("p", {}, t("deck.nothing"));
    this.grid = h("div.lineup.collection",
      { role: "group", ariaLabel: t("deck.all"), onkeydown: (event) => this.pressInGrid(event) }, this.buttons, this.nothing);
    this.done = h("button.primary", { onclick: () => this.dialog.close("done") }, t("deck.done"));
    this.dialog = h("dialog.builder", { ariaLabel: t("deck.build") },
      h("header", {}, h("h2", {}, t("deck.build")), this.status),
      this.slots,
      h("div.filters", {}, this.search, this.sort),
      this.grid,
      h("footer", {},
        h("button.clear", { onclick: () => this.choose([]) }, t("deck.clear")),
        h("button", { onclick: () => this.dialog.close() }, t("deck.cancel")),
        this.done));
  }

  open(resolve) {
    this.dialog.onclose = () => {
      this.dialog.remove();
      resolve(this.dialog.returnValue === "done" ? this.chosen : null);
    };
    this.choose(this.chosen);
    this.filter();
    document.body.append(this.dialog);
    this.dialog.showModal();
    (matchMedia("(hover: none)").matches ? this.buttons[0] : this.search).focus(); // no keyboard over a phone's cards
  }

  button(value, onclick) {
    return h("button.choice", { value, onclick }, deckCard(this.collection.cards[value], this.own));
  }

  get shown() {
    return this.buttons.filter(({ hidden }) => !hidden);
  }

  toggle(key) {
    if (this.chosen.includes(key)) this.choose(this.chosen.filter((each) => each !== key));
    else if (this.chosen.length < this.collection.deck_size) this.choose([...this.chosen, key]);
    else this.status.textContent = t("deck.full");
  }

  choose(keys) {
    const size = this.collection.deck_size;
    this.chosen = keys;
    const remove = (place) => {
      this.toggle(keys[place]);
      (this.slots.children[Math.min(place, this.chosen.length - 1)] ?? this.search).focus();
    };
    fill(this.slots, range(size).map((place) =>
      (keys[place] ? this.button(keys[place], () => remove(place)) : h("div.choice.vacant"))));
    for (const button of this.buttons) button.ariaPressed = keys.includes(button.value);
    this.status.textContent = `${t("deck.count", keys.length, size)} · ${averageCost(this.collection, keys)}`;
    this.done.disabled = keys.length < size;
  }

  filter() {
    const wanted = plain(this.search.value);
    for (const button of this.buttons) {
      const card = this.collection.cards[button.value];
      const isFound = [card.name, named("role", card.role)].some((text) => plain(text).includes(wanted));
      button.hidden = !isFound || !["all", sortOf(card)].includes(this.sort.value);
    }
    this.nothing.hidden = this.shown.length > 0;
    this.makeTabStop(this.shown[0]);
  }

  /** Tab passes the cards in one press, and the arrows move among them. */
  makeTabStop(button) {
    for (const each of this.buttons) each.tabIndex = each === button ? 0 : -1;
  }

  /** Enter takes the card of that very name, or else the first that was found. */
  pressInSearch(event) {
    const { shown, search } = this;
    if (!shown.length) return;
    if (event.key === "ArrowDown") {
      event.preventDefault();
      this.makeTabStop(shown[0]);
      shown[0].focus();
    } else if (event.key === "Enter" && plain(search.value)) {
      const isNamed = ({ value }) => plain(this.collection.cards[value].name) === plain(search.value);
      this.toggle((shown.find(isNamed) ?? shown[0]).value);
      search.value = "";
      this.filter();
    }
  }

  pressInGrid(event) {
    const { shown } = this;
    const at = shown.indexOf(event.target);
    const across = shown.filter(({ offsetTop }) => offsetTop === shown[0].offsetTop).length;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - across, ArrowDown: at + across,
      Home: 0, End: shown.length - 1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (!shown[to]) return;
    this.makeTabStop(shown[to]);
    shown[to].focus();
  }
}
