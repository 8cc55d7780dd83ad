// Choosing a game, its players and its rules.
import { keepAdaptation, keptAdaptation, strengthOf } from "./adaptation.js";
import { offers } from "./api.js";
import { portrait } from "./art/portraits.js";
import { buildDeck } from "./deck_builder.js";
import { averageCost, deckCard, deckChoices, keepDeck } from "./decks.js";
import { fill, h, range, select } from "./dom.js";
import { languageChoice, nameField, radios } from "./fields.js";
import { games, ranged } from "./games.js";
import { problemNote } from "./problems.js";
import { readRecords } from "./records.js";
import { preferences } from "./storage.js";
import { knows, named, t } from "./words.js";

const mostListed = 500;
/** Among the players' names, which have no spaces: a friend's seat, and a second rival who is as the first. */
const [friend, same] = ["a friend", "the same"];
const seatOf = { first: 0, rival: 1, partner: 2, other_rival: 3 };
const field = (label, control) => h("label.field", {}, h("span", {}, label), control);
/** The value of an option, whose key has a dot after each section. */
const valueAt = (rules, key) => key.split(".").reduce((section, part) => section?.[part], rules);
const nested = (key, value) => key.split(".").reduceRight((inner, part) => ({ [part]: inner }), value);

/**
 * Resolves to a choice: its `mode`, and either the `record` to replay or the `request` for a table, with the keys of its
 * `adaptive` seats.
 */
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

  get mayInvite() {
    return this.values.mode === "play" && offers("invitations");
  }

  /** By seat, who is chosen for it. The person's own has no role. */
  get roles() {
    const { seats } = this.setting;
    const roles = this.values.mode === "play" ? [null, "rival", "partner", "other_rival"] : ["first", "rival", "first", "rival"];
    return roles.slice(0, seats);
  }

  get invites() {
    return this.roles.some((role) => role && this.player(role).invited);
  }

  followsRival(role) {
    const wanted = this.values[`${this.setting.prefix}.${role}`];
    const offered = wanted === friend ? this.mayInvite : this.setting.players.some(({ name }) => name === wanted);
    return role === "other_rival" && !offered;
  }

  /** Who has a role: one who is `invited`, or a player with its `level` and `style` and the choices of those. */
  player(role) {
    if (this.followsRival(role)) return this.player("rival");
    const { prefix, players, rival } = this.setting;
    const value = (suffix = "") => this.values[`${prefix}.${role}${suffix}`];
    if (value() === friend && this.mayInvite) return { invited: true };
    const find = (name) => players.find((player) => player.name === name);
    const { name, levels: fixed, styles, adaptive } = find(value()) ?? find("champion") ?? find(rival) ?? players[0];
    const adapts = adaptive && this.values.mode === "play" && role !== "partner";
    const levels = adapts ? [...fixed, "adaptive"] : fixed;
    const level = [value(".level"), role === "partner" ? "expert" : "normal"].find((each) => levels.includes(each)) ?? fixed.at(-1);
    const adaptation = level === "adaptive" ? `${prefix}.${name}` : null;
    return { name, levels, level, styles, style: styles.find((each) => each === value(".style")), adaptation };
  }

  /** The options on offer, each with its choices, or null for a flag. */
  get options() {
    const { options, needs = {}, limits } = this.setting;
    const within = ({ least, most }) => range(most - least + 1).map((step) => least + step);
    return Object.entries(options).filter(([key]) => !needs[key] || this.rule(needs[key]))
      .map(([key, choices]) => [key, choices === ranged ? within(limits[key]) : choices]);
  }

  rule(key) {
    const { prefix, suggested, rules } = this.setting;
    return this.values[`${prefix}.rules.${key}`] ?? suggested?.[key] ?? valueAt(rules, key);
  }

  /** What was kept may be none of today's choices. */
  chosen(key, choices) {
    if (!choices) return this.rule(key) === true;
    return choices.find((each) => `${each}` === `${this.rule(key)}`) ?? valueAt(this.setting.rules, key);
  }

  deck(seat) {
    const { prefix, about } = this.setting;
    const choices = deckChoices(about, seat);
    return choices.find(({ value }) => value === this.values[`${prefix}.deck${seat}`]) ?? choices[0];
  }

  choice() {
    const { mode, person = "", seed } = this.values;
    if (mode === "replay") return { mode, record: this.records[this.recordIndex] };
    const { seats: count, rules: defaults, variant, about } = this.setting;
    const players = this.roles.map((role) => role && this.player(role));
    const seats = players.map((player) => {
      if (!player) return { person: person.trim() };
      return player.invited ? { invite: true } : { player: player.name, level: player.level, style: player.style };
    });
    const { chosenBy } = games[this.game.name];
    const rules = variant ? { [chosenBy]: defaults[chosenBy] } : {};
    for (const [key, choices] of this.options) {
      const value = this.chosen(key, choices);
      if (value !== valueAt(defaults, key)) Object.assign(rules, nested(key, value));
    }
    for (const seat of range(about?.decks ? count : 0)) {
      if (this.deck(seat).rule) rules[`seat${seat}`] = { deck: this.deck(seat).rule };
    }
    // Whoever chose the seed would know a friend's cards.
    const more = this.invites ? { hints: this.values.hints === true } : { seed: seed === "" ? undefined : Number(seed) };
    const adaptive = players.map((player) => player?.adaptation);
    return { mode, request: { game: this.game.name, rules, seats, ...more }, adaptive };
  }

  async change({ target }) {
    this.problem = null;
    if (target.type === "file") {
      this.records = [];
      this.recordIndex = 0;
      try {
        if (target.files[0]) this.records = await readRecords(target.files[0]);
      } catch (error) {
        this.problem = error;
      }
      target.value = ""; // so that the same file can be chosen again once it is mended
    } else if (target.name === "record") {
      this.recordIndex = Number(target.value);
    } else {
      this.values[target.name] = target.type === "checkbox" ? target.checked : target.value;
      preferences.set("lobby", this.values);
    }
    if (target.type === "text" || target.type === "number") return;
    this.render();
    const controls = [...document.getElementsByName(target.name)];
    (controls.find((control) => control.checked) ?? controls[0])?.focus();
  }

  render() {
    const { mode } = this.values;
    const onsubmit = (event) => {
      event.preventDefault();
      Object.assign(start, { disabled: true, textContent: t("start.waiting") });
      this.resolve(this.choice());
    };
    const unready = mode === "replay" ? !this.records.length : !this.game;
    const start = h("button.primary.start", { disabled: unready }, t(!unready && this.mayInvite && this.invites ? "start.invite" : `start.${mode}`));
    const retranslate = () => {
      this.problem = null;
      this.render();
    };
    const form = h("form.lobby", { onsubmit, onchange: (event) => this.change(event) },
      h("header", {},
        h("div", {}, h("h1", {}, "Palestra"), h("p", {}, t("lobby.tagline"))),
        languageChoice(retranslate)),
      mode !== "replay" && this.tiles(),
      h("section.sheet", {},
        radios("mode", ["play", "watch", "replay"], mode, (each) => t(`mode.${each}`), t("lobby.mode")),
        mode === "replay" ? this.recordFields() :
          this.game && [this.variantField(), this.seatFields(), this.deckFields(), this.ruleFields()],
        h("div.launch", {}, this.problem && problemNote(this.problem), start)));
    fill(document.body, h("main", {}, form));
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
      radios(`${name}.variant`, names, chosen, (each) => t(`variant.${each}`), t("lobby.variant")),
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
    const hints = h("input", { type: "checkbox", name: "hints", checked: this.values.hints === true });
    return [
      h("div.seats", {},
        h("div.chair", {}, h("img", { src: portrait({ person: true, you: true }), alt: "" }),
          field(t("lobby.name"), nameField(this.values.person ?? ""))),
        ["partner", "rival", "other_rival"].filter((role) => this.roles.includes(role)).map((role) => this.playerField(role))),
      this.invites && offers("hints") && h("label.flag", {}, hints, t("lobby.hints")),
    ];
  }

  playerField(role) {
    const key = `${this.setting.prefix}.${role}`;
    const player = this.player(role);
    const follows = this.followsRival(role);
    const choices = [
      ...(role === "other_rival" ? [[same, t("lobby.same")]] : []),
      ...this.setting.players.map(({ name }) => [name, named("player", name)]),
      ...(this.mayInvite ? [[friend, t("lobby.friend")]] : []),
    ];
    return h("div.chair", {},
      h("img", { src: portrait({ name: player.name, person: player.invited, seat: seatOf[role] }), alt: "" }),
      field(t(`lobby.${role}`), select({ name: key }, choices, follows ? same : (player.name ?? friend))),
      !follows && player.level && this.mannerFields(key, player));
  }

  mannerFields(key, { levels, level, styles, style = "none", adaptation }) {
    const choice = (kind, values, chosen) =>
      field(t(`lobby.${kind}`), select({ name: `${key}.${kind}` }, values.map((each) => [each, named(kind, each)]), chosen));
    const kept = adaptation && keptAdaptation(adaptation);
    const onclick = () => {
      keepAdaptation(adaptation, null);
      this.change({ target: { name: `${key}.level`, value: level } });
    };
    return [
      h("div.manner", {}, choice("level", levels, level), styles.length > 0 && choice("style", ["none", ...styles], style)),
      adaptation && h("p.aside.adaptation", {}, t("adaptive.about"), " ",
        kept && [t("adaptive.now", strengthOf(kept), kept.matches), " ", h("button.reset", { type: "button", onclick }, t("adaptive.reset"))]),
      style !== "none" && knows(`about.${style}`) && h("p.aside", {}, t(`about.${style}`)),
    ];
  }

  ruleFields() {
    const fields = this.options.map(([key, choices]) => {
      const name = `${this.setting.prefix}.rules.${key}`;
      const [label, value] = [t(`rule.${key}`), this.chosen(key, choices)];
      if (!choices) return h("label.flag", {}, h("input", { type: "checkbox", name, checked: value }), label);
      const labelOf = (each) => (knows(`option.${key}.${each}`) ? t(`option.${key}.${each}`) : named("option", each));
      return field(label, select({ name }, choices.map((each) => [each, labelOf(each)]), value));
    });
    const seed = h("input", { type: "number", name: "seed", value: this.values.seed,
      min: 0, max: Number.MAX_SAFE_INTEGER, placeholder: t("lobby.any_seed"),
      oninvalid: () => seed.setCustomValidity(t("refusal.out_of_range", t("rule.seed"), seed.min, seed.max)),
      oninput: () => seed.setCustomValidity("") });
    const ontoggle = ({ target }) => {
      this.rulesOpen = target.open;
    };
    return h("details.house", { open: this.rulesOpen, ontoggle },
      h("summary", {}, t("lobby.rules")),
      h("div.rules", {}, !this.invites && field(t("rule.seed"), seed), fields));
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
