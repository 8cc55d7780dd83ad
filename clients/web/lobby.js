// Choosing a game, its players and its rules.
import { portrait } from "./art/portraits.js";
import { buildDeck } from "./deck_builder.js";
import { averageCost, deckCard, deckChoices, keepDeck } from "./decks.js";
import { fill, h, range, select } from "./dom.js";
import { games } from "./games.js";
import { readRecords } from "./records.js";
import { preferences } from "./storage.js";
import { language, named, setLanguage, t } from "./words.js";

const mostListed = 500;
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
/** The value of an option, whose key has a dot after each section. */
const valueAt = (rules, key) => key.split(".").reduce((section, part) => section?.[part], rules);
const nested = (key, value) => key.split(".").reduceRight((inner, part) => ({ [part]: inner }), value);

/** Resolves to a choice: its `mode`, and either the `request` for a table or the `record` to replay. */
export const showLobby = (served, problem) => new Promise((resolve) => new Lobby(served, problem, resolve).render());

class Lobby {
  records = [];
  recordIndex = 0;
  rulesOpen = false;

  constructor(served, problem, resolve) {
    this.served = served.filter((game) => Object.hasOwn(games, game.name));
    this.served.sort((a, b) => Object.keys(games).indexOf(a.name) - Object.keys(games).indexOf(b.name));
    this.problem = problem;
    this.resolve = resolve;
    /** The form's values by name. Those of a game begin with its name. */
    this.values = { mode: "play", ...preferences.get("lobby"), seed: "" };
  }

  get game() {
    return this.served.find((game) => game.name === this.values.game) ?? this.served[0];
  }

  get variants() {
    const { name, variants = [] } = this.game;
    return variants.filter((variant) => Object.hasOwn(games[name].variants ?? {}, variant.name));
  }

  /** The game or its chosen variant: what the server and games.js say of it, and the `prefix` of its fields. */
  get setting() {
    const { game } = this;
    const variant = this.variants.find(({ name }) => name === this.values[`${game.name}.variant`]);
    if (!variant) return { ...game, ...games[game.name], prefix: game.name };
    return { ...variant, ...games[game.name].variants[variant.name], prefix: `${game.name}.${variant.name}`, variant };
  }

  /** The player in a role, and its level if it has any. */
  player(role) {
    const { prefix, players, rival } = this.setting;
    const find = (name) => players.find((player) => player.name === name);
    const { name, levels } = find(this.values[`${prefix}.${role}`]) ?? find("champion") ?? find(rival) ?? players[0];
    const wanted = this.values[`${prefix}.${role}.level`] ?? (role === "partner" ? "expert" : "normal");
    return { name, levels, level: levels.includes(wanted) ? wanted : levels.at(-1) };
  }

  rule(key) {
    const { prefix, suggested, rules } = this.setting;
    return this.values[`${prefix}.rules.${key}`] ?? suggested?.[key] ?? valueAt(rules, key);
  }

  deck(seat) {
    const { prefix, about } = this.setting;
    const choices = deckChoices(about, seat);
    return choices.find(({ value }) => value === this.values[`${prefix}.deck${seat}`]) ?? choices[0];
  }

  choice() {
    const { mode, person = "", seed } = this.values;
    if (mode === "replay") return { mode, record: this.records[this.recordIndex] };
    const { seats: count, rules: defaults, options, variant, about } = this.setting;
    const seats = range(count).map((seat) => {
      if (mode === "play" && seat === 0) return { person: person.trim() };
      const { name, level } = this.player(seat % 2 ? "rival" : mode === "play" ? "partner" : "first");
      return { player: name, level };
    });
    const rules = variant ? { rule_set: defaults.rule_set } : {};
    for (const [key, choices] of Object.entries(options)) {
      const value = choices?.find((each) => `${each}` === `${this.rule(key)}`) ?? this.rule(key);
      if (value !== valueAt(defaults, key)) Object.assign(rules, nested(key, value));
    }
    for (const seat of range(about?.decks ? count : 0)) {
      if (this.deck(seat).rule) rules[`seat${seat}`] = { deck: this.deck(seat).rule };
    }
    return { mode, request: { game: this.game.name, rules, seats, seed: seed === "" ? undefined : Number(seed) } };
  }

  async change({ target }) {
    this.problem = null;
    if (target.type === "file") {
      this.records = [];
      this.recordIndex = 0;
      try {
        if (target.files[0]) this.records = await readRecords(target.files[0]);
      } catch (error) {
        this.problem = error.message;
      }
      target.value = ""; // so that the same file can be chosen again once it is mended
    } else if (target.name === "record") {
      this.recordIndex = Number(target.value);
    } else if (target.name === "language") {
      setLanguage(target.value);
      preferences.set("language", target.value);
    } else {
      this.values[target.name] = target.type === "checkbox" ? target.checked : target.value;
      preferences.set("lobby", this.values);
    }
    if (target.type === "text" || target.type === "number") return;
    this.render();
    const same = [...document.getElementsByName(target.name)];
    (same.find((control) => control.checked) ?? same[0])?.focus();
  }

  render() {
    const { mode } = this.values;
    const onsubmit = (event) => {
      event.preventDefault();
      Object.assign(start, { disabled: true, textContent: t("start.waiting") });
      this.resolve(this.choice());
    };
    const unready = mode === "replay" ? !this.records.length : !this.game;
    const start = h("button.primary.start", { disabled: unready }, t(`start.${mode}`));
    const form = h("form.lobby", { onsubmit, onchange: (event) => this.change(event) },
      h("header", {},
        h("div", {}, h("h1", {}, "Palestra"), h("p", {}, t("lobby.tagline"))),
        this.radios("language", ["en", "es"], language(), (code) => code.toUpperCase())),
      mode !== "replay" && this.tiles(),
      h("section.sheet", {},
        this.radios("mode", ["play", "watch", "replay"], mode, (each) => t(`mode.${each}`)),
        mode === "replay" ? this.recordFields() :
          this.game && [this.variantField(), this.seatFields(), this.deckFields(), this.ruleFields()],
        this.problem && h("p.problem", { role: "alert" }, this.problem),
        start));
    fill(document.body, h("main", {}, form));
  }

  radios(name, values, chosen, label, title = t(`lobby.${name}`)) {
    return h("div.segments", { role: "radiogroup", "aria-label": title }, values.map((value) =>
      h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label(value))));
  }

  tiles() {
    return h("div.tiles", { role: "radiogroup", "aria-label": t("lobby.game") }, this.served.map(({ name }) =>
      h(`label.tile.of-${name}`, {},
        h("input", { type: "radio", name: "game", value: name, checked: name === this.game.name }),
        h("span.emblem", {}, games[name].emblem().map((src) => h("img", { src, alt: "" }))),
        h("strong", {}, t(`game.${name}`)),
        h("small", {}, t(`about.${name}`)))));
  }

  variantField() {
    if (!this.variants.length) return null;
    const { name } = this.game;
    const { usual } = games[name];
    const names = [usual, ...this.variants.map((variant) => variant.name)];
    const chosen = this.setting.variant?.name ?? usual;
    return h("div.field", {},
      this.radios(`${name}.variant`, names, chosen, (each) => t(`variant.${each}`), t("lobby.variant")),
      h("span", {}, t(`about.${chosen}`)));
  }

  deckFields() {
    const { about, seats } = this.setting;
    return about?.decks && h("div.decks", {}, range(seats).map((seat) => this.deckField(seat)));
  }

  deckField(seat) {
    const { prefix, about } = this.setting;
    const name = `${prefix}.deck${seat}`;
    const { value, cards } = this.deck(seat);
    const onclick = async () => {
      const built = await buildDeck(about, cards ?? [], seat === 0);
      if (!built) return;
      keepDeck(seat, built);
      this.change({ target: { name, value: "built" } });
    };
    const label = t(seat ? "deck.rival" : this.values.mode === "play" ? "deck.own" : "deck.first");
    return h("div.deck-field", {},
      field(label, select({ name }, deckChoices(about, seat).map((choice) => [choice.value, choice.label]), value)),
      h("button.build", { type: "button", onclick }, t(cards ? "deck.change" : "deck.start")),
      cards && h("div.lineup", {}, cards.map((key) => h("div.choice", {}, deckCard(about.cards[key], seat === 0)))),
      cards && h("p", {}, averageCost(about, cards)));
  }

  seatFields() {
    if (this.values.mode === "watch") return h("div.seats", {}, this.playerField("first"), this.playerField("rival"));
    const value = this.values.person ?? "";
    const name = h("input", { type: "text", name: "person", value, maxLength: 24, placeholder: t("you") });
    return h("div.seats", {},
      h("div.chair", {}, h("img", { src: portrait({ person: true }), alt: "" }), field(t("lobby.name"), name)),
      this.game.seats > 2 && this.playerField("partner"),
      this.playerField("rival"));
  }

  playerField(role) {
    const key = `${this.setting.prefix}.${role}`;
    const { name, levels, level } = this.player(role);
    const choices = this.setting.players.map((player) => [player.name, named("player", player.name)]);
    return h("div.chair", {},
      h("img", { src: portrait({ name, seat: { first: 0, rival: 1, partner: 2 }[role] }), alt: "" }),
      field(t(`lobby.${role}`), select({ name: key }, choices, name)),
      level && this.radios(`${key}.level`, levels, level, (each) => named("level", each), t("lobby.level")));
  }

  ruleFields() {
    const fields = Object.entries(this.setting.options).map(([key, choices]) => {
      const name = `${this.setting.prefix}.rules.${key}`;
      const [label, value] = [t(`rule.${key}`), this.rule(key)];
      if (!choices) return h("label.flag", {}, h("input", { type: "checkbox", name, checked: value }), label);
      return field(label, select({ name }, choices.map((each) => [each, named("option", each)]), value));
    });
    const seed = h("input", { type: "number", name: "seed", value: this.values.seed,
      min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: t("lobby.any_seed") });
    const ontoggle = (event) => (this.rulesOpen = event.target.open);
    return h("details", { open: this.rulesOpen, ontoggle },
      h("summary", {}, t("lobby.rules")),
      h("div.rules", {}, field(t("lobby.seed"), seed), fields));
  }

  recordFields() {
    const choices = this.records.slice(0, mostListed).map(({ line, game, names }, index) =>
      [index, [`${line}. ${t(`game.${game}`)}`, ...names].join(" · ").slice(0, 80)]);
    const label = choices.length < this.records.length ? t("record.first", mostListed) : t("record.match");
    return [
      h("label.upload", {},
        h("input", { type: "file", name: "file" }), h("strong", {}, t("record.choose")), t("record.about")),
      choices.length > 0 && field(label, select({ name: "record" }, choices, this.recordIndex)),
    ];
  }
}
