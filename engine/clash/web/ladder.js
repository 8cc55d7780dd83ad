// Paints a moment of a ladder battle on an arena. Every unit is drawn from the look that its scene gives it.
import { around, raster, slant } from "./arena.js";
import { range } from "./dom.js";
import { cardArt, lookArt } from "./emblems.js";
import { elementOf, hasTrait } from "./figures.js";
import { SpellPainter } from "./spells.js";
import { gold, teamColour } from "./units.js";

/** In tiles: how high a flier is drawn, and how near two of a kind must be to share a label. */
const altitude = 1.3;
const labelReach = 4;
const auras = { slowed: "#9fe3ff", hasted: "#e06cf0" };
const isIn = (body, state) => body.states?.includes(state) ?? false;

export class LadderPainter {
  constructor(surface, moment) {
    const { arena } = moment.step.scene;
    Object.assign(this, { surface, moment, arena, context: surface.context, seconds: moment.frame / arena.frame_rate });
  }

  /** Takes what `Arena.paint` does, but an order has the `figures` of its card. */
  paint(orders, held) {
    const { surface, moment } = this;
    surface.clear(this.arena, held);
    const spells = new SpellPainter(surface, moment);
    spells.paintBelow();
    const towers = moment.bodies.filter(({ born }) => born === undefined);
    const units = moment.bodies.filter((body) => body.born <= moment.frame || isIn(body, "burrowing"))
      .map((body) => this.staged(body));
    for (const unit of units) surface.layer(() => this.paintFooting(unit));
    for (const body of [...towers, ...units].sort((one, other) => (one.lift ?? 0) - (other.lift ?? 0) || other.y - one.y)) {
      surface.layer(() => (body.look ? this.paintUnit(body) : surface.paintTower(body)));
    }
    for (const unit of units) surface.layer(() => this.paintBeam(unit));
    for (const effect of moment.effects) surface.layer(() => this.paintEffect(effect));
    spells.paintAbove();
    for (const tower of towers) {
      surface.paintHealth(tower);
      if (tower.hp > 0 && isIn(tower, "stunned")) this.paintStars(surface.at(tower)[0], surface.at(tower)[1] - 1.6);
    }
    for (const unit of units) this.paintGauges(unit);
    this.paintLabels(units);
    for (const tap of moment.step.scene.taps) this.paintGhost({ ...tap, figures: this.arena.cards[tap.card] }, gold);
    for (const order of orders) this.paintGhost(order, "#ffffff");
    if (held) this.paintGhost(held, held.allowed ? "#ffffff" : "#ff3b30");
  }

  /** In tiles. Hit points count for more than the radius, which is nearly the same for most troops. */
  sizeOf({ footprint, hp, shield = 0, radius }) {
    if (footprint) return 0.7 + 0.65 * footprint;
    return Math.min(3.4, 0.75 + (1.1 * radius) / this.arena.tile + Math.sqrt(hp + shield) / 52);
  }

  /** A body with its look, its place and size on the canvas, and its height above the ground. */
  staged(body) {
    const look = this.arena.kinds[body.kind] ?? this.moment.from.arena.kinds[body.kind];
    const [left, down] = this.surface.at(body);
    const flies = look.layer === "air" && !isIn(body, "grounded");
    const lift = flies ? altitude : isIn(body, "leaping") ? 0.8 * altitude : 0;
    const isBelow = isIn(body, "burrowing") || isIn(body, "sunk");
    const size = this.sizeOf(look);
    const feet = down - lift + (look.footprint ? 0.25 * size : 0.1);
    return { ...body, look, left, down, lift, size, feet, isBelow, top: isBelow ? down - 0.7 : feet - 0.92 * size };
  }

  paintFooting(unit) {
    const { left, down, own, lift, look } = unit;
    const radius = look.footprint ? 0.42 * look.footprint : 0.27 * unit.size;
    this.context.globalAlpha = isIn(unit, "unseen") ? 0.4 : 1;
    this.surface.disc(left, down, radius, lift ? "#00000040" : `${teamColour(own)}55`, lift ? null : teamColour(own));
    for (const [state, colour] of Object.entries(auras)) {
      if (isIn(unit, state)) this.surface.disc(left, down - lift, radius + 0.3, `${colour}77`, colour);
    }
  }

  paintUnit(unit) {
    const { context, surface, seconds, arena } = this;
    const { look, left, down, size } = unit;
    if (isIn(unit, "burrowing")) return surface.burst(left, down - 0.1, 0.3 + 0.08 * Math.sin(seconds * 25), 0.28, "#8a5a30");
    if (unit.isBelow) return surface.disc(left, down, 0.6, "#6f4622", "#2a2320");
    const sinceBlow = seconds - unit.struck / arena.frame_rate;
    const lunge = sinceBlow >= 0 && sinceBlow < 0.3 ? Math.sin((sinceBlow / 0.3) * Math.PI) : 0;
    const isStill = isIn(unit, "stunned") || look.layer === "building";
    const beat = isStill ? 0 : Math.sin(seconds * (isIn(unit, "rushing") ? 20 : unit.lift ? 5 : 11) + unit.born);
    const stride = unit.walking || unit.lift ? beat : 0;
    const fall = Math.max(0, 1 - (seconds - unit.born / arena.frame_rate) / 0.25);
    if (isIn(unit, "rushing")) surface.burst(left, down, 0.45 + 0.1 * beat, 0.16, "#f1ece2aa");
    context.translate(left, unit.feet - 0.12 * Math.abs(stride) - 2 * fall * fall);
    context.scale((unit.aim ? unit.aim[0] - unit.x : unit.heading) < -arena.tile / 20 ? -1 : 1, 1);
    context.rotate(0.07 * stride + lunge * (look.layer === "building" ? -0.04 : unit.ranged ? -0.15 : 0.4));
    context.globalAlpha = isIn(unit, "unseen") ? 0.35 : this.moment.frame < unit.deployed ? 0.7 : 1;
    surface.stand(raster(`look ${look.kind} ${unit.own}`, () => lookArt(look, unit.own)), 0, 0, size);
  }

  line(from, to, colour, width) {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
    this.context.beginPath();
    this.context.moveTo(...from);
    this.context.lineTo(...to);
    this.context.stroke();
  }

  /** About the middle of whatever stands or flies at an aim. */
  markOf([x, y]) {
    const target = this.moment.step.scene.bodies.find((body) => body.x === x && body.y === y);
    const flies = target?.born !== undefined && this.arena.kinds[target.kind].layer === "air";
    const [left, down] = this.surface.at({ x, y });
    return [left, down - 0.6 - (flies ? altitude : 0)];
  }

  paintBeam(unit) {
    if (!unit.aim || !hasTrait(unit.look, "heat") || isIn(unit, "stunned")) return;
    const ends = [[unit.left, unit.top + 0.35 * unit.size], this.markOf(unit.aim)];
    this.line(...ends, "#ff5a2acc", 0.26 + 0.06 * Math.sin(this.seconds * 30));
    this.line(...ends, "#fff0a0", 0.09);
  }

  paintEffect(effect) {
    const { surface } = this;
    const { kind, look } = effect;
    if (kind === "bomb" || kind === "spell" || (look && hasTrait(look, "heat") && kind === "shot")) return; // painted apart
    const [x, y] = surface.at(effect);
    const lift = look?.layer === "air" ? altitude : 0;
    if (kind === "shot" && look) this.paintShot(effect, [x, y - lift - 0.5 * this.sizeOf(look)]);
    else surface[kind](effect, x, y - lift);
  }

  paintShot({ look, aim, age }, from) {
    const to = this.markOf(aim);
    const isLight = !hasTrait(look, "splash") && !hasTrait(look, "pierce");
    const colour = elementOf(look) ?? (isLight ? "#fff8e0" : hasTrait(look, "hits_air") ? "#ffa630" : "#33304a");
    if (!look.shot_speed) return this.line(from, to, colour, 0.2 * (1 - age));
    const arc = isLight ? 0.3 : 0.15 * Math.hypot(to[0] - from[0], to[1] - from[1]);
    const along = (share) =>
      [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share - arc * Math.sin(share * Math.PI)];
    if (isLight) return this.line(along(Math.max(0, age - 0.14)), along(age), colour, 0.13);
    this.surface.disc(...along(age), 0.3, colour, "#fff8e0");
    if (look.splash && age > 0.8) this.surface.disc(to[0], to[1] + 0.6, look.splash / this.arena.tile, `${colour}44`);
  }

  paintStars(x, y) {
    for (const index of range(3)) this.surface.disc(...around(x, y, 0.45, this.seconds * 7 + index * 2.1), 0.16, "#ffe94d", "#2a2320");
  }

  /** Hit points, the shield, a stun, and the clock of deploying. */
  paintGauges(unit) {
    const { context, moment: { frame } } = this;
    const { look, left, top, hp, shield = 0 } = unit;
    if (hp <= 0 || isIn(unit, "burrowing")) return;
    const width = Math.max(0.8, 0.5 * unit.size);
    const bar = (y, share, colour) => {
      context.fillStyle = "#1b1512";
      context.fillRect(left - width / 2 - 0.05, y - 0.05, width + 0.1, 0.28);
      context.fillStyle = colour;
      context.fillRect(left - width / 2, y, width * share, 0.18);
    };
    if (hp < unit.full_hp || shield > 0) bar(top - 0.15, hp / unit.full_hp, teamColour(unit.own));
    if (shield > 0) bar(top - 0.38, shield / look.shield, gold);
    if (isIn(unit, "stunned")) this.paintStars(left, top + 0.3);
    if (frame >= unit.deployed) return;
    const [x, y] = [left + 0.3 * unit.size, top + 0.3];
    const done = (frame - unit.born) / (unit.deployed - unit.born);
    for (const [radius, share, colour] of [[0.24, 1, "#1b1512"], [0.18, done, "#ffffff"]]) {
      context.beginPath();
      context.moveTo(x, y);
      context.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
      context.fillStyle = colour;
      context.fill();
    }
  }

  /** One name for each group of a kind, under its lowest member, and moved down if another is in the way. */
  paintLabels(units) {
    const placed = [];
    const height = Math.max(0.42, 10 / this.surface.size); // legible on a phone too
    for (const unit of units.toSorted((one, other) => one.y - other.y)) {
      const isNamed = ({ unit: other }) => other.kind === unit.kind && other.own === unit.own &&
        Math.hypot(other.left - unit.left, other.down - unit.down) < labelReach;
      if (placed.some(isNamed)) continue;
      const half = 0.28 * height * unit.look.name.length;
      const x = Math.max(half - 0.5, Math.min(unit.left, this.arena.columns + 0.5 - half));
      let y = (unit.isBelow ? unit.down + 0.4 : unit.feet) + 0.8 * height;
      const isInTheWay = (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 0.99 * height;
      for (let tries = 0; tries < 2 && placed.some(isInTheWay); ++tries) y = placed.find(isInTheWay).y + height;
      placed.push({ unit, x, y, half });
      this.surface.layer(() => {
        const { context } = this;
        context.translate(x, y);
        context.scale(height / 12, height / 12); // a browser will not set type under a pixel tall
        Object.assign(context, { font: "bold 11px system-ui, sans-serif", textAlign: "center", lineJoin: "round" });
        Object.assign(context, { strokeStyle: unit.own ? "#12305e" : "#5e1412", lineWidth: 3.5, fillStyle: "#fff" });
        context.strokeText(unit.look.name, 0, 0);
        context.fillText(unit.look.name, 0, 0);
      });
    }
  }

  paintGhost({ card, figures, column, row }, colour) {
    const { context, surface, arena } = this;
    const { footprint, range: reach } = figures.unit ?? {};
    const offset = footprint % 2 === 0 ? 0 : 0.5; // such a building stands on its tile's corner
    const [x, y] = [column + offset, (arena.rows - row - offset) * slant];
    const radius = Math.max(0.6, figures.radius / arena.tile);
    const box = (...rectangle) => {
      Object.assign(context, { fillStyle: `${colour}44`, strokeStyle: colour, lineWidth: 0.1 });
      context.fillRect(...rectangle);
      context.strokeRect(...rectangle);
    };
    surface.layer(() => {
      if (footprint && reach > 0) surface.disc(x, y, reach / arena.tile + radius, `${colour}14`, `${colour}88`);
      if (footprint) box(x - footprint / 2, y - (footprint / 2) * slant, footprint, footprint * slant);
      else if (figures.length) box(x - radius, y, 2 * radius, (-figures.length / arena.tile) * slant);
      else surface.disc(x, y, radius, `${colour}44`, colour);
      context.globalAlpha = 0.7;
      const size = figures.count === 1 ? this.sizeOf(figures.unit) : 2.2;
      surface.stand(raster(`card ${card} true`, () => cardArt(figures, true)), x, y + (footprint ? 0.25 * size : 0.1), size);
    });
  }
}
