// The ladder's decks in the lobby. `collection` is what the server says about its cards and named decks.
import { cardArt } from "./clash/emblems.js";
import { h } from "./dom.js";
import { preferences } from "./storage.js";
import { language, named, t } from "./words.js";

/** The deck that was built for a seat, if it is still one. */
export function builtDeck(collection, seat) {
  const kept = preferences.get(`deck.${seat}`);
  const isDeck = Array.isArray(kept) && kept.length === collection.deck_size && new Set(kept).size === kept.length &&
    kept.every((key) => typeof key === "string" && Object.hasOwn(collection.cards, key));
  return isDeck ? kept : null;
}

export const keepDeck = (seat, keys) => preferences.set(`deck.${seat}`, keys);

/** What a seat may have, each with its `value` in the form, its `label`, its `rule`, and its `cards` if known. */
export function deckChoices(collection, seat) {
  const built = builtDeck(collection, seat);
  return [
    { value: "drawn", label: t("deck.drawn") },
    { value: "random", label: t("deck.random"), rule: "random" },
    ...(built ? [{ value: "built", label: t("deck.built"), rule: built, cards: built }] : []),
    ...Object.entries(collection.decks).map(([key, { name, cards }]) => ({ value: `named ${key}`, label: name, rule: key, cards })),
  ];
}

export function averageCost(collection, keys) {
  const total = keys.reduce((sum, key) => sum + collection.cards[key].cost, 0);
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return t("deck.average", keys.length ? (total / keys.length).toLocaleString(language(), digits) : "–");
}

/** The inside of a card. `own` chooses its team's colour. */
export const deckCard = (card, own) => [
  h("img", { src: cardArt(card, own), alt: "", draggable: false }),
  h("span", {}, card.name),
  h("b", { title: t("clash.elixir") }, card.cost),
  h("small", {}, named("role", card.role)),
];
