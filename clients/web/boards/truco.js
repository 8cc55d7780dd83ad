// Truco, for two or in pairs. With two, a team is a seat.
import { matches } from "../art/tallies.js";
import { fill, h, range } from "../dom.js";
import { playSound } from "../sound.js";
import { listOf, t } from "../words.js";
import { CardTable, tag } from "./card_table.js";
import { cardName } from "./dealer.js";
import { isSenasMove, Senas } from "./senas.js";

/** In the order offered, with the key and the look of each. */
const calls = [
  ["quiero", "q", "primary"], ["no_quiero", "n", "refuse"],
  ["envido", "e"], ["real_envido", "r"], ["falta_envido", "f"], ["contraflor", "c"], ["contraflor_al_resto", "x"],
  ["truco", "t", "bold"], ["retruco", "t", "bold"], ["vale_cuatro", "t", "bold"], ["mazo", "m", "quiet"],
];
const isCard = (move) => /^\d/.test(move);

export class TrucoBoard extends CardTable {
  constructor(table) {
    super(table);
    this.inPairs = this.places.length > 2;
    this.helpTopics = this.inPairs ? ["pairs", "senas"] : [];
    // Two lay their cards trick by trick, and four each in a row in front of them.
    const slot = ({ side }) => h(`div.slot.from-${side}`);
    const rows = this.places.map(slot);
    this.slots = range(3).map(() => (this.inPairs ? rows : this.places.map(slot)));
    fill(this.middle, this.inPairs ? h("div.cross", {}, rows) : this.slots.map((slots) => h("div.trick", {}, slots.toReversed())));
    this.stake = h("div.stake");
    this.middle.after(this.stake);
  }

  /** A step that ends a hand already holds the next deal, and the hand that it ended as `last`. */
  endsHand(before, step) {
    return Boolean(before) && step.scene.number !== before.scene.number;
  }

  /** `holding` is the step before one that ended a hand, if that hand is the one to draw. */
  drawStill(holding) {
    this.drawHand(holding ? this.step.scene.last : this.step.scene, holding ?? this.step, true);
    this.drawPoints();
  }

  *script(before, step) {
    const { scene, seat, move } = step;
    const ended = this.endsHand(before, step);
    if (before) {
      const [hand, holding] = ended ? [scene.last, before] : [scene, step];
      const draw = () => this.drawHand(hand, holding);
      if (move && !isSenasMove(move)) yield* this.moveBeats(before, step, draw);
      else yield { act: draw };
      if (!ended) yield* this.senas.script(before, step, draw);
      yield* this.sideBetBeats(before.scene, hand, (team) => scene.scores[team] - before.scene.scores[team]);
      if (hand.takers.length > before.scene.takers.length) yield this.pause(this.inPairs ? 700 : 400);
      if (seat !== undefined) yield { act: () => this.drawPoints() };
      yield* this.endBeats(hand, holding);
    }
    if (before && !ended) return;
    yield this.dealt(scene, () => this.drawHand(scene, step));
    yield* this.sideBetBeats(null, scene);
    yield* this.endBeats(scene, step); // a flor may win the match as it is dealt
  }

  *moveBeats(before, { seat, move }, draw) {
    if (!this.isPerson(seat)) yield this.pause(450);
    if (isCard(move) || seat === before.seat) yield { act: () => this.hush() };
    if (isCard(move)) yield { line: { seat, text: cardName(move) }, act: () => playSound("card") };
    else yield this.said(seat, t(`say.${move}`), ["quiero", "no_quiero", "mazo"].includes(move) ? "" : "loud");
    yield { act: draw };
    yield this.pause(isCard(move) ? 450 : 750);
  }

  /** The flores, envidos and side bet that `hand` has and `before` had not. `gain` gives what a team has just scored. */
  *sideBetBeats(before, hand, gain) {
    const { kind, state, winner, points } = hand.side_bet;
    const fromMano = range(hand.seats.length).map((place) => (hand.mano + place) % hand.seats.length);
    for (const seat of fromMano.filter((each) => hand.seats[each].flor && !before?.seats[each].flor)) {
      yield this.said(seat, t("say.flor"), "loud");
      yield this.pause(850);
    }
    if (winner === null || (before && before.side_bet.winner !== null)) return;
    const announcements = hand.announcements ?? fromMano.map((seat) => ({ seat, envido: hand.seats[seat].envido }));
    for (const [turn, { seat, envido }] of (kind === "envido" && state === "accepted" ? announcements : []).entries()) {
      yield this.said(seat, t(envido === null ? "say.son_buenas" : turn ? "say.son_mejores" : "say.tengo", envido));
      yield this.pause(850);
    }
    yield { act: () => this.drawPoints() };
    const bet = points !== "falta" ? kind : { envido: "falta_envido", flor: "contraflor_al_resto" }[kind];
    yield this.proclaimed(this.award(t(`move.${bet}`), points === "falta" ? gain(winner) : points, winner), winner, 1400);
    yield { act: () => this.hush() };
  }

  /** Who won the hand, and the cards that are then shown for its envido or flor. */
  *endBeats(hand, holding) {
    const { result, seats, side_bet: bet } = hand;
    const team = result?.team ?? result?.seat;
    if (result) yield this.proclaimed(this.award(t("truco.hand"), result.points, team), team, 1600);
    for (const [seat, { shown }] of seats.entries()) {
      if (!shown.length) continue;
      yield { act: () => this.hush() };
      yield { act: () => this.drawHand(hand, holding, true) };
      yield this.said(seat, t(`truco.shows_${bet.kind}`, listOf(shown.map(cardName))), "", t(`truco.my_${bet.kind}`));
      yield this.pause(2000);
    }
  }

  /** `holding` is the step that says which cards were held. Those that are shown at the end turn only on `reveal`. */
  drawHand(hand, holding, reveal = false) {
    const winning = hand.winning ?? hand.takers;
    const cards = [];
    hand.seats.forEach(({ played, cards: count, envido, flor, shown, out, gaze }, seat) => {
      const place = this.place(seat);
      const open = CardTable.handIn(holding, seat)?.filter((card) => !played.includes(card)).slice(0, count);
      const key = (card, index) => `${hand.number} ${seat} ${open ? card : index}`;
      played.forEach((card, trick) => {
        const winner = winning[trick];
        const mark = winner === undefined ? "led" : winner === null ? "tied" : winner === seat ? "won" : "lost";
        cards.push({ key: key(card, trick), card, mark, zone: this.slots[trick][this.places.indexOf(place)] });
      });
      const turned = reveal ? shown : [];
      const faces = [...new Set([...(open ?? []), ...turned])];
      for (const index of range(Math.max(count, faces.length))) {
        const card = faces[index];
        cards.push({ key: key(card, played.length + index), card, mark: turned.includes(card) ? "shown" : "", zone: place.hand });
      }
      const known = envido ?? (holding.scenes?.[seat] ?? (open && holding.scene))?.envido;
      const tags = [
        out && tag(t("truco.out")),
        flor ? tag("Flor", "gold") : !out && known != null && tag(`Envido ${known}`),
        open ? [] : Senas.signsOf(holding, seat).map((sign) => tag(t(`sign.${sign}`), "sign")),
      ];
      const eyes = this.senas.point(seat, gaze, hand.phase === "senas");
      place.element.classList.toggle("out", Boolean(out));
      this.drawSeat(seat, { turn: hand.turn === seat, mano: hand.mano === seat, tags, sign: this.senas.gestures[seat],
        gaze: this.inPairs ? eyes : [0, seat === this.viewer ? -0.4 : 0.6] });
    });
    this.dealer.lay(cards);
    this.drawStake(hand);
  }

  drawStake({ stake, takers }) {
    const pip = (taker) => h(`i.${taker === undefined ? "" : taker === null ? "tied" : this.isOwn(taker) ? "own" : "rival"}`);
    const won = (own) => takers.filter((taker) => taker !== null && this.isOwn(taker) === own).length;
    fill(this.stake, h(stake > 1 ? "div.chip.raised" : "div.chip", {}, h("small", {}, t("truco.worth")), h("b", {}, stake)),
      this.inPairs && h("div.pips", { role: "img", ariaLabel: t("truco.tricks", won(true), won(false)) },
        range(3).map((trick) => pip(takers[trick]))));
  }

  drawPoints() {
    const { scores, target } = this.step.scene;
    this.drawScore(scores, (points) => matches(points, target), t("table.target", target));
  }

  verdict({ scores }) {
    return { figures: scores };
  }

  nameOf(move) {
    return isSenasMove(move) ? Senas.nameOf(move) : isCard(move) ? cardName(move) : t(`move.${move}`);
  }

  ask(legal) {
    const { call, phase } = this.step.scene;
    if (phase === "senas") return this.senas.ask(legal);
    const prompt = call ? t("truco.answer", t(`move.${call.name}`), call.accepted, call.declined) : t("truco.turn");
    return this.question(prompt, (answer) => {
      this.enableCards((card) => legal.includes(card), (element) => answer(element.value));
      return calls.filter(([move]) => legal.includes(move))
        .map(([move, key, kind]) => this.action(t(`move.${move}`), key, () => answer(move), { move, kind }));
    }, { move: true });
  }
}
