// A person at a hosted table. A table has its `id` and the seat's `token`, and for its maker the lobby's `choice` and
// any `invitations`.
import { keepAdaptation, keptAdaptation } from "./adaptation.js";
import { offers, openTable, Seat } from "./api.js";
import { showWaitingRoom } from "./invitations.js";
import { replayRecord } from "./playback.js";
import { ApiError } from "./problems.js";
import { saveRecord } from "./records.js";
import { Room } from "./room.js";
import { sittersAt } from "./sitters.js";
import { playSound } from "./sound.js";
import { tab } from "./storage.js";
import { listOf, t } from "./words.js";

/** How often the server is asked what other people have done, in milliseconds. */
const polls = { realTime: 40, turn: 400, idle: 1000 };
/** In real time, a friend is said to hold the match up only after this long. */
const patience = 1500; // ms

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const mayPass = (error) => error instanceof ApiError && ([0, 429].includes(error.status) || error.status >= 500);

/** The table that this tab sat at before it was reloaded, if any. */
export const seatedTable = () => (offers("resume") ? tab.get("table") : null);

export const play = async (choice) => resume(await open(choice));

/** Plays at the table, and then at each rematch. */
export async function resume(first) {
  for (let table = first; table; ) {
    const sitting = new Sitting(table);
    tab.set("table", table);
    try {
      table = await sitting.run();
    } finally {
      tab.set("table", null);
      sitting.seat.close();
    }
  }
}

/** `adaptive` has, by seat, the key under which an adaptive player's state is kept. */
async function open(choice) {
  const { request, adaptive = [] } = choice;
  const seats = request.seats.map((seat, index) =>
    (adaptive[index] ? { ...seat, adaptation: keptAdaptation(adaptive[index]) } : seat));
  const { id, tokens, invitations } = await openTable({ ...request, seats });
  return { id, token: tokens[0], invitations, choice };
}

class Sitting {
  /** The steps so far. */
  story = [];

  constructor(table) {
    this.table = table;
    this.seat = new Seat(table);
  }

  /** Resolves to the next table, if the person wants one. */
  async run() {
    const first = await this.waitForPeople();
    if (!first) return null;
    this.sitters = sittersAt(first, this.table.choice?.request.seats);
    this.friends = first.people.filter((seat) => seat !== first.seat);
    this.enter(first);
    let next = await this.room.run(async () => this.conclude(await this.playOut()));
    while (next?.review !== undefined) {
      await replayRecord({ record: this.record, review: next.review, seat: first.seat });
      this.enter(first);
      this.room.board.show(this.story);
      next = await this.room.run(() => this.offerMore());
    }
    return next?.table;
  }

  enter({ game, hints }) {
    this.room = new Room(game, this.sitters, true);
    if (hints && offers("hints")) this.room.board.adviser = () => this.seat.hint();
  }

  /** Resolves to the first reply with every seat taken, or to null if the person gives up. */
  async waitForPeople() {
    let reply = await this.seat.look().catch((error) => this.retryFirstLook(error));
    let shown;
    let leaving = false;
    while (reply.waiting?.length) {
      if (reply.left?.length) throw new ApiError(409, { code: "person_left" });
      if (shown !== `${reply.waiting}`) {
        showWaitingRoom(this.table, reply, sittersAt(reply, this.table.choice?.request.seats), () => {
          leaving = true;
        });
      }
      shown = `${reply.waiting}`;
      await sleep(polls.turn);
      if (leaving) return null;
      reply = (await this.poll()) ?? reply;
    }
    return reply;
  }

  /** A reload must not give the seat up because one request was lost. */
  async retryFirstLook(error) {
    if (!mayPass(error)) throw error;
    await sleep(polls.idle);
    return this.seat.look();
  }

  /** A look that nobody is waiting on: null if it failed for a reason that may pass. */
  poll(since) {
    return this.seat.look(since).catch((error) => (mayPass(error) ? null : Promise.reject(error)));
  }

  /** Resolves to the last reply. */
  async playOut() {
    const { room, seat, story } = this;
    const { board } = room;
    const look = (since) => this.persist(() => seat.look(since));
    room.unfinished = this.friends.length ? "leave.friends" : "leave.alone";
    let reply = await look(0);
    if (this.table.begun) {
      for (; reply.more; reply = await look(reply.next)) story.push(...reply.steps);
      story.push(...reply.steps);
      board.show(story);
      reply.steps = [];
    }
    tab.set("table", { ...this.table, begun: true });
    let lastNews = performance.now();
    for (;;) {
      if (reply.over) this.keepAdaptations(reply);
      if (reply.steps.length) board.announce("");
      for (const step of reply.steps) {
        story.push(step);
        await board.play(step);
        lastNews = performance.now();
      }
      const since = reply.next;
      if (reply.over && !reply.more) return reply;
      if (reply.more || (reply.busy && !reply.your_turn)) {
        reply = await look(since);
      } else if (reply.left?.length) {
        await this.abandon(reply.left);
      } else if (reply.your_turn) {
        const move = await this.ask(reply);
        const send = move === null ? () => seat.look(since) : seat.prepareMove(move, since);
        // A conflict means that the table has moved on, through a friend's move or another tab's.
        reply = await this.persist(() => send().catch((error) => (error.status === 409 ? seat.look(since) : Promise.reject(error))));
      } else {
        const awaited = this.friends.includes(reply.scene.turn) ? [reply.scene.turn] : this.friends;
        if (!board.realTime || performance.now() - lastNews > patience) board.announce(t("table.waiting", this.names(awaited)));
        await room.pace.until(sleep(board.realTime ? polls.realTime : polls.turn));
        reply = await look(since);
      }
    }
  }

  names(seats) {
    return listOf(seats.map((seat) => this.room.sitters[seat].label));
  }

  /** Resolves to the person's move, or to null if a friend did something first. */
  async ask({ legal, next }) {
    const { board, pace } = this.room;
    let waiting = true;
    const watchFriends = async () => {
      for (await sleep(polls.turn); waiting; await sleep(polls.idle)) {
        const now = await this.seat.look(next).catch(() => null); // the move's own request will report a fault
        if (waiting && now && (now.steps.length || now.left?.length || `${now.legal}` !== `${legal}`)) board.withdraw();
      }
    };
    if (this.friends.length && !board.realTime) watchFriends();
    try {
      return await pace.until(board.ask(legal));
    } finally {
      waiting = false;
    }
  }

  /** Ends only when the person leaves too. */
  abandon(left) {
    const { room } = this;
    room.unfinished = null;
    room.board.announce("");
    room.announce("abandoned", t("table.left", this.names(left)), t("table.cannot_go_on"), [["room.leave", () => room.leave()]]);
    return room.pace.wait(Infinity);
  }

  keepAdaptations({ adaptations }) {
    for (const [seat, key] of (this.table.choice?.adaptive ?? []).entries()) {
      if (key && adaptations?.[seat]) keepAdaptation(key, adaptations[seat]);
    }
  }

  async conclude(last) {
    const { room } = this;
    room.unfinished = null;
    this.last = last;
    this.record = { game: last.game, sitters: this.sitters, text: await this.persist(() => this.seat.record()) };
    playSound(Room.outcomeOf(last.scene));
    await this.offerMore();
  }

  /** The result, with what may follow it. It goes on to tell what the friends do. */
  async offerMore() {
    const { room, last, record } = this;
    const { status, buttons } = room.announceResult(last.scene, [
      [this.friends.length ? "result.rematch" : "result.again", () => room.begin(() => this.again())],
      ["result.review", () => room.begin(() => this.review())],
      ["result.save", () => saveRecord(record.game, record.text)],
    ]);
    while (this.friends.length) {
      const { rematch = [], left = [] } = (await room.pace.until(this.seat.look().catch(() => null))) ?? {};
      const gone = left.filter((seat) => !rematch.includes(seat));
      const news = gone.length ? t("table.left", this.names(gone)) : rematch.length ? t("result.wanted", this.names(rematch)) : "";
      if (status.textContent !== news) status.textContent = news;
      buttons[0].disabled = gone.length > 0;
      if (gone.length) return;
      await room.pace.until(sleep(polls.idle));
    }
  }

  /** Alone, a new table serves as well as a rematch, and does so even if this one has expired. */
  async again() {
    const { choice } = this.table;
    if (!this.friends.length) {
      const unseeded = { ...choice, request: { ...choice.request, seed: undefined } };
      return this.room.leave({ table: await this.persist(() => open(unseeded)) });
    }
    const { id, token } = await this.persist(() => this.seat.rematch());
    this.room.leave({ table: { id, token, choice } });
  }

  /** A table that has expired has no review, but the page still has the record to replay. */
  async review() {
    const fetchReview = () => this.seat.review().catch((error) => (mayPass(error) ? Promise.reject(error) : null));
    if (this.last.review && offers("reviews")) this.costs ??= await this.persist(fetchReview);
    this.room.leave({ review: this.costs ?? null });
  }

  /** Makes a request. If it fails for a reason that may pass, offers to make it again. */
  async persist(request) {
    const { room } = this;
    for (;;) {
      try {
        return await room.pace.until(request());
      } catch (error) {
        if (!mayPass(error)) throw error;
        await room.pace.until(new Promise((resolve) => room.announce("trouble", t("error.title"), error.message, [
          ["error.retry", resolve],
          ["room.leave", () => room.askToLeave()],
        ])));
        room.notice.hidden = true;
      }
    }
  }
}
