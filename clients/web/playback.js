// Looking on: at two players, or at a record. Either way the whole match is known, so every hand is open.
import { openTable, replay, Seat } from "./api.js";
import { fill, h, select } from "./dom.js";
import { saveRecord } from "./records.js";
import { comparison, showReview } from "./review.js";
import { Room } from "./room.js";
import { playerIn, playerNamed } from "./sitters.js";
import { t } from "./words.js";

export async function watch({ request }) {
  for (let { seed } = request, again = true; again; seed = undefined) {
    const { id, tokens } = await openTable({ ...request, seed });
    const seat = new Seat({ id, token: tokens[0] });
    let text;
    try {
      while (!(await seat.look()).over);
      text = await seat.record();
    } finally {
      seat.close();
    }
    again = await replayRecord({ record: { game: request.game, sitters: request.seats.map(playerIn), text }, repeatable: true });
  }
}

/**
 * A record has its `game` and `text`, and either its `sitters` or their `names`. One who has just played it gives their
 * `seat`, and any `review`. Resolves to whether another match is wanted.
 */
export async function replayRecord({ record, repeatable = false, seat, review }) {
  const steps = await replay(record.text);
  const sitters = record.sitters ??
    steps[0].scenes.map((_, each) => playerNamed(record.names[each] || t("record.seat", each + 1)));
  const room = new Room(record.game, sitters, false, seat === undefined ? "room.leave" : "room.back");
  const playback = new Playback(room, steps, seat ?? 0, review, [
    ...(repeatable ? [["result.another", () => room.leave(true)]] : []),
    ["result.rewind", () => playback.seek(0, false)],
    ["result.save", () => saveRecord(record.game, record.text)],
  ]);
  return room.run(() => (review ? playback.openWithReview() : playback.playFrom(0)));
}

class Playback {
  index = 0;

  constructor(room, steps, viewpoint, review, lastActions) {
    Object.assign(this, { room, steps, review, lastActions });
    this.slider = h("input", { type: "range", min: 0, max: steps.length - 1, value: 0,
      "aria-label": t("playback.position"),
      oninput: () => this.seek(Number(this.slider.value), room.pace.paused) });
    const onchange = ({ target }) => {
      this.lookFrom(Number(target.value));
      this.seek(this.index, room.pace.paused);
    };
    this.viewpoint = select({ name: "viewpoint", "aria-label": t("playback.viewpoint"), onchange },
      room.sitters.map(({ seat, label }) => [seat, label]));
    this.lookFrom(viewpoint);
    const back = () => this.seek(this.index - 1, true);
    const forth = () => this.seek(this.index + 1, true);
    fill(room.footer,
      h("button", { onclick: back, "aria-label": t("playback.back") }, "‹"),
      h("button", { onclick: forth, "aria-label": t("playback.forth") }, "›"),
      this.slider,
      this.viewpoint,
      review && h("button.costs", { onclick: () => this.showReview() }, t("review.open"), h("kbd", { ariaHidden: true }, "R")));
    Object.assign(room.keys, {
      " ": () => room.pause(),
      arrowleft: back,
      arrowright: forth,
      home: () => this.seek(0, true),
      end: () => this.seek(steps.length - 1, false),
      ...(review && { r: () => this.showReview() }),
    });
  }

  lookFrom(seat) {
    this.viewpoint.value = seat;
    this.story = this.steps.map((step) => ({ ...step, scene: step.scenes[seat] }));
  }

  /** Makes it the current step. */
  reach(index) {
    this.slider.value = this.index = index;
    return this.story[index];
  }

  /** Without a `remark`, a step that ends a hand shows that hand, and not the next deal. */
  seek(wanted, paused, remark = "") {
    const index = Math.max(0, Math.min(wanted, this.steps.length - 1));
    const { room } = this;
    room.pause(paused);
    room.begin(async () => {
      this.reach(index);
      room.board.show(this.story.slice(0, index + 1), { linger: !remark });
      room.board.announce(remark);
      await room.pace.wait(300);
      room.board.announce("");
      await this.playFrom(index + 1);
    });
  }

  async openWithReview() {
    this.seek(0, true);
    await this.showReview();
  }

  /** With every seat in view each move is a step, so a move's index is that of the step before it. */
  async showReview() {
    const { board } = this.room;
    this.room.pause(true);
    const chosen = await showReview(board, this.review);
    if (!chosen) return;
    document.activeElement.blur(); // the keys are the replay's
    if (chosen === "replay") return this.seek(0, false);
    this.lookFrom(chosen.seat);
    this.seek(chosen.index, true, comparison(board, chosen).join("\n"));
  }

  async playFrom(first) {
    for (let index = first; index < this.steps.length; ++index) await this.room.board.play(this.reach(index));
    const { scene } = this.reach(this.steps.length - 1);
    if (scene.over) this.room.announceResult(scene, this.lastActions);
    else this.room.announce("result", t("result.unfinished"), "", this.lastActions);
  }
}
