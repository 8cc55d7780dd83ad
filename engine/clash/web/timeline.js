// Scenes come a step apart. This gives the moments between them, and the passing effects that they imply.

const between = (from, to, share) => from + (to - from) * share;
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
/** In seconds. */
const lifetimes = { shot: 0.28, blow: 0.25, death: 0.7, deploy: 0.7, spell: 0.8 };

/** Bodies have no names: each is taken for the nearest of its kind that was born with it. Returns [before, after]. */
function pairUp(earlier, later) {
  const alike = (one, other) => one.own === other.own && one.kind === other.kind && one.born === other.born;
  const candidates = later.flatMap((after) =>
    earlier.filter((before) => alike(before, after)).map((before) => [before, after]));
  const taken = new Set();
  const pairs = candidates.sort((one, other) => distance(...one) - distance(...other)).filter((pair) =>
    pair.every((body) => !taken.has(body)) && pair.every((body) => taken.add(body)));
  return [
    ...pairs,
    ...later.filter((body) => !taken.has(body)).map((body) => [null, body]),
    ...earlier.filter((body) => !taken.has(body)).map((body) => [body, null]),
  ];
}

/** In seconds. */
export const longestEffect = 2;

/** A ladder unit's look, and the seconds that its shot takes to reach an aim. */
function ladderFigures(body, { kinds, frame_rate: frameRate }, aim) {
  const look = body.born === undefined ? undefined : kinds?.[body.kind];
  if (!aim || !look?.shot_speed) return { look };
  const flight = distance(body, { x: aim[0], y: aim[1] }) / look.shot_speed / frameRate;
  return { look, lasts: Math.max(0.15, Math.min(flight, longestEffect)) };
}

/** A bomb is in no scene once it has gone off. */
const spentBombs = (earlier, later) => (earlier.hazards ?? [])
  .filter(({ kind, lands }) => kind === "bomb" && lands < later.frame)
  .map((bomb) => ({ ...bomb, frame: earlier.frame, lasts: 1 + (bomb.lands - earlier.frame) / later.arena.frame_rate }));

/** Each has a `kind`, a place, and the `frame` in which it starts. */
function effectsOf(pairs, earlier, later) {
  const effects = later.plays.filter(({ frame }) => frame >= earlier.frame).map((play) => {
    const { spell, radius } = later.arena.cards[play.card];
    return { ...play, kind: spell ? "spell" : "deploy", radius };
  });
  for (const [before, after] of pairs) {
    const aim = after?.aim ?? before?.aim;
    if (after?.struck >= earlier.frame && aim) {
      const kind = after.ranged ? "shot" : "blow";
      effects.push({ ...after, ...ladderFigures(after, later.arena, aim), kind, by: after.kind, frame: after.struck, aim });
    }
    if (before?.hp > 0 && !after?.hp) {
      effects.push({ ...before, ...ladderFigures(before, earlier.arena), kind: "death", frame: later.frame });
    }
  }
  return [...effects, ...spentBombs(earlier, later)];
}

export class Timeline {
  /** The stretch on show, and those to come. Each leads from a scene to its `step`, between two times of the pace. */
  #stretches = [];
  #effects = [];

  constructor(pace) {
    this.pace = pace;
  }

  get latest() {
    return this.#stretches.at(-1)?.step.scene;
  }

  jump(step) {
    const pairs = step.scene.bodies.map((body) => [body, body]);
    this.#stretches = [{ step, from: step.scene, pairs, start: this.pace.now - 1, end: this.pace.now }];
    this.#effects = [];
  }

  /** Returns the milliseconds until the step will have been shown. */
  add(step) {
    const from = this.latest;
    const { scene } = step;
    const start = Math.max(this.pace.now, this.#stretches.at(-1).end);
    const end = start + (1000 * Math.max(1, scene.frame - from.frame)) / scene.arena.frame_rate;
    const pairs = pairUp(from.bodies, scene.bodies);
    this.#stretches.push({ step, from, pairs, start, end });
    const timeOf = (frame) => start + (1000 * (frame - from.frame)) / scene.arena.frame_rate;
    this.#effects.push(...effectsOf(pairs, from, scene).map((effect) => ({ ...effect, start: timeOf(effect.frame) })));
    return end - this.pace.now;
  }

  /** What to paint now. An effect's `age` runs from 0 to 1. */
  moment() {
    const { now } = this.pace;
    while (this.#stretches[1]?.start <= now) this.#stretches.shift();
    if (!this.#stretches.length) return null;
    const [{ step, from, pairs, start, end }] = this.#stretches;
    const share = Math.min(1, (now - start) / (end - start));
    const ageOf = (effect) => (now - effect.start) / 1000 / (effect.lasts ?? lifetimes[effect.kind]);
    this.#effects = this.#effects.filter((effect) => ageOf(effect) < 1);
    const bodies = pairs.filter(([, after]) => after || share < 1).map(([before, after]) => {
      const [one, other] = [before ?? after, after ?? { ...before, hp: 0 }];
      return {
        ...other,
        x: between(one.x, other.x, share),
        y: between(one.y, other.y, share),
        hp: between(one.hp, other.hp, share),
        heading: other.x - one.x,
        walking: distance(one, other) > 3 * (step.scene.frame - from.frame),
      };
    });
    // Elixir is spent at the start of a step, and then fills.
    const filling = (key) =>
      step.scene[key] > from[key] ? between(from[key], step.scene[key], share) : step.scene[key];
    return {
      step,
      from,
      bodies,
      frame: between(from.frame, step.scene.frame, share),
      elixir: [filling("elixir"), step.scenes?.[step.scene.seat ^ 1].elixir ?? filling("enemy_elixir")],
      effects: this.#effects.map((effect) => ({ ...effect, age: ageOf(effect) })).filter(({ age }) => age >= 0),
    };
  }
}
