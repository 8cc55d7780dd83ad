import { stones } from "../art/tallies.js";
import { fill, h, range } from "../dom.js";
import { listOf, t } from "../words.js";
import { CardTable, tag } from "./card_table.js";
import { cardName } from "./dealer.js";
import { askInMus } from "./mus_questions.js";
import { isSenasMove, Senas } from "./senas.js";

function holdingTags({ pares, juego, total }) {
  return [pares && tag(t(`mus.${pares}`)), tag(`${t(juego ? "lance.juego" : "lance.punto")} ${total}`)];
}

export class MusBoard extends CardTable {
  /** By seat: the keys that its cards lie under, so that a showdown turns them where they are. */
  cardKeys = [];
  helpTopics = ["senas"];

  endsHand(before, step) {
    return Boolean(before) && step.scene.last?.number === before.scene.number;
  }

  drawStill(lingers) {
    const { over, last } = this.step.scene;
    this.cardKeys = [];
    if (over || lingers) this.drawShowdown(last, last.count);
    else this.drawHand();
    this.drawPoints();
  }

  *script(before, step) {
    const { scene, seat, move } = step;
    const draw = () => this.drawHand();
    if (!before) return yield this.dealt(scene, draw);
    const spoken = move && !isSenasMove(move);
    if (spoken) {
      if (!this.isPerson(seat)) yield this.pause(400);
      yield this.spoken(step, before.scene);
      yield this.pause(550);
    }
    if (this.endsHand(before, step)) {
      yield* this.showdownBeats(before.scene, scene);
      if (!scene.over) yield this.dealt(scene, draw);
      return;
    }
    yield* this.senas.script(before, step, draw);
    yield* this.refusalBeats(before.scene, scene);
    if (scene.lance !== before.scene.lance || (spoken && scene.phase !== before.scene.phase)) {
      yield this.pause(450);
      yield { act: () => this.hush() };
      yield* this.holderBeats(before.scene, scene);
    }
    yield { act: draw };
    yield { act: () => this.drawPoints() };
  }

  spoken({ seat, move }, before) {
    const [act, ...rest] = move.split(" ");
    if (act === "descarte") return this.said(seat, t("say.descarte", /^\d$/.test(rest[0]) ? rest[0] : rest.length));
    if (act !== "envido") return this.said(seat, t(`say.${act}`), act === "ordago" ? "loud" : "");
    const raises = before.lances.some(({ state }) => state === "answering");
    return this.said(seat, t(raises ? "say.mas" : "say.envido_n", rest[0]), "loud");
  }

  *refusalBeats(before, { lances }) {
    const refused = lances.find(({ state }, index) => state === "refused" && before.lances[index].state !== "refused");
    if (!refused) return;
    yield this.news(this.award(t("mus.refused", t(`lance.${refused.name}`)), refused.forfeit, refused.team), refused.team);
  }

  /** Each seat says whether it has pares, and later juego. */
  *holderBeats(before, { seats, mano }) {
    for (const lance of ["pares", "juego"]) {
      if (seats[0][lance] === null || before.seats[0][lance] !== null) continue;
      for (const seat of range(4).map((place) => (mano + place) % 4)) {
        yield this.said(seat, t(seats[seat][lance] ? "say.has" : "say.has_not", t(`lance.${lance}`)));
        yield this.pause(300);
      }
      yield this.pause(700);
      yield { act: () => this.hush() };
    }
  }

  *showdownBeats(before, scene) {
    const { last } = scene;
    yield* this.refusalBeats(before, last);
    yield this.pause(400);
    yield { act: () => this.hush() };
    yield { act: () => this.drawShowdown(last, []) };
    yield this.pause(900);
    for (const [index, { lance, team, tantos }] of last.count.entries()) {
      const name = t(`lance.${lance}`);
      yield { act: () => this.drawShowdown(last, last.count.slice(0, index + 1)) };
      yield this.news(tantos === null ? t("mus.ordago_for", name, this.teamLabel(team, true)) : this.award(name, tantos, team), team);
      yield this.pause(650);
    }
    yield { act: () => this.drawPoints() };
    if (last.ended_game && !scene.over) {
      const team = scene.games_won.findIndex((won, each) => won > before.games_won[each]);
      yield this.proclaimed(t("mus.game_for", this.teamLabel(team, true)), team, 1800);
    }
    const goOn = (answer) => this.action(t("mus.go_on"), "enter", answer, { kind: "primary.go-on" });
    yield this.seated ? { act: () => this.question(t("mus.counted"), goOn) } : this.pause(1800);
  }

  drawHand() {
    const { scene, scenes } = this.step;
    const cards = scene.seats.flatMap(({ cards: count, pares, juego, gaze }, seat) => {
      const open = CardTable.handIn(this.step, seat);
      const signs = Senas.signsOf(this.step, seat).map((sign) => tag(t(`sign.${sign}`), "sign"));
      const told = [pares && tag(t("lance.pares")), juego && tag(t("lance.juego")), signs];
      const tags = open ? open.length === 4 && holdingTags((scenes?.[seat] ?? scene).holding) : told;
      this.drawSeat(seat, { turn: scene.turn === seat, mano: scene.mano === seat, tags, sign: this.senas.gestures[seat],
        gaze: this.senas.point(seat, gaze, scene.phase === "senas") });
      this.cardKeys[seat] = range(count).map((index) => `${scene.number} ${seat} ${open?.[index] ?? index}`);
      return this.cardKeys[seat].map((key, index) => ({ key, card: open?.[index], zone: this.place(seat).hand }));
    });
    this.dealer.lay(cards);
    this.drawLances(scene.lances, scene.lance, []);
  }

  drawShowdown({ hands, holdings, lances, mano }, count) {
    this.dealer.lay(hands.flatMap((hand, seat) => {
      const gaze = this.senas.point(seat, null, false);
      this.drawSeat(seat, { turn: false, mano: mano === seat, tags: holdingTags(holdings[seat]), gaze });
      const zone = this.place(seat).hand;
      return hand.map((card, index) => ({ key: this.cardKeys[seat]?.[index] ?? card, card, zone }));
    }));
    this.drawLances(lances, count.at(-1)?.lance, count);
  }

  drawLances(lances, current, count) {
    fill(this.middle, lances.map(({ name, state, stake, ordago, forfeit, team }) => {
      const paid = count.find(({ lance }) => lance === name);
      const taker = paid?.team ?? (state === "refused" ? team : null);
      const bet = ordago ? t("move.ordago") : stake;
      const figure = paid ? (paid.tantos === null ? bet : `+${paid.tantos + (state === "refused" ? forfeit : 0)}`)
        : { answering: `${bet}?`, accepted: bet, refused: `+${forfeit}` }[state] ?? "·";
      const side = taker === null ? "" : this.isOwn(taker) ? "own" : "rival";
      return h(`div.lance.${side}.${name === current ? "current" : ""}`, {},
        h("strong", {}, t(`lance.${name}`)),
        h(ordago && !/^\+/.test(figure) ? "b.long" : "b", {}, figure),
        h("small", {}, t(`betting.${state}`)));
    }));
  }

  drawPoints() {
    const { scores, target, games_won: won, games_to_win: needed } = this.step.scene;
    const own = this.viewer % 2;
    const note = t("table.target", target) + (needed > 1 ? ` · ${t("mus.games", won[own], won[1 - own], needed)}` : "");
    this.drawScore(scores, stones, note);
  }

  /** An órdago takes the game whatever the tantos are, so they are left out. */
  verdict({ scores, games_won: won, games_to_win: needed, last }) {
    const ordago = last.count.find(({ tantos }) => tantos === null);
    const reason = ordago && t("mus.by_ordago", t(`lance.${ordago.lance}`));
    if (needed > 1) return { figures: won, reason: [t("mus.in_games"), reason].filter(Boolean).join(" · ") };
    return ordago ? { reason } : { figures: scores };
  }

  nameOf(move) {
    if (isSenasMove(move)) return Senas.nameOf(move);
    const [act, ...rest] = move.split(" ");
    if (act === "descarte") return `${t("move.descarte")} ${listOf(rest.map(cardName))}`;
    return act === "envido" ? t("say.envido_n", rest[0]) : t(`move.${act}`);
  }

  ask(legal) {
    return this.step.scene.phase === "senas" ? this.senas.ask(legal) : askInMus(this, legal);
  }
}
