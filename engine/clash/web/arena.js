// Paints a moment of a battle. The ground is seen at a slant, so a tile is wider than it is tall.
import { h, range } from "./dom.js";
import { paintGround } from "./ground.js";
import { teamColour, unitArt } from "./units.js";

export const slant = 0.8;
/** Round the field, in tile widths. */
const margin = { side: 0.6, top: 2, bottom: 0.6 };
const spriteSize = 192;
const sprites = new Map();

/** A point on the ground, at a distance and an angle from another. */
export const around = (x, y, out, angle) => [x + out * Math.cos(angle), y + out * Math.sin(angle) * slant];

/** A drawing, rasterised once. It is blank until it has loaded. */
export function raster(key, address) {
  if (!sprites.has(key)) {
    const canvas = h("canvas", { width: spriteSize, height: spriteSize });
    const image = h("img", { onload: () => canvas.getContext("2d").drawImage(image, 0, 0, spriteSize, spriteSize) });
    image.src = address();
    sprites.set(key, canvas);
  }
  return sprites.get(key);
}

const sprite = (kind, own, isSpell) => raster(`${kind} ${own}`, () => unitArt(kind, own, isSpell));

export class Arena {
  ground = h("canvas");
  canvas = h("canvas", { role: "img" });
  element = h("div.arena", {}, this.ground, this.canvas);
  context = this.canvas.getContext("2d");

  /** Sizes the canvases for the room that there is. Everything is then painted in tile widths. */
  fit(arena) {
    const [width, height] = [arena.columns + 2 * margin.side, arena.rows * slant + margin.top + margin.bottom];
    const size = Math.min(this.element.clientWidth / width, this.element.clientHeight / height);
    if (size === this.size) return;
    Object.assign(this, { size, arena });
    const scale = size * devicePixelRatio;
    for (const canvas of [this.ground, this.canvas]) {
      Object.assign(canvas, { width: width * scale, height: height * scale });
      Object.assign(canvas.style, { width: `${width * size}px`, height: `${height * size}px` });
      canvas.getContext("2d").setTransform(scale, 0, 0, scale, margin.side * scale, margin.top * scale);
    }
    paintGround(this.ground.getContext("2d"), arena, slant);
  }

  /** The tile under a point of the window, or null. */
  tileAt(clientX, clientY) {
    if (!this.arena) return null;
    const { x, y } = this.canvas.getBoundingClientRect();
    const column = Math.floor((clientX - x) / this.size - margin.side);
    const row = Math.floor(this.arena.rows - ((clientY - y) / this.size - margin.top) / slant);
    return column >= 0 && column < this.arena.columns && row >= 0 && row < this.arena.rows ? { column, row } : null;
  }

  /** From the engine's units to the canvas. */
  at({ x, y }) {
    return [x / this.arena.tile, (this.arena.rows - y / this.arena.tile) * slant];
  }

  clear(arena, held) {
    this.fit(arena);
    this.context.clearRect(-margin.side, -margin.top, 2 * this.arena.columns, 2 * this.arena.rows);
    if (held) this.shadeOutside(held.zone);
  }

  /** `orders` wait to be played, and `held` is the card that the person is placing. */
  paint({ step, frame, bodies, effects }, orders, held) {
    this.clear(step.scene.arena, held);
    const seconds = frame / this.arena.frame_rate;
    for (const body of bodies.sort((one, other) => other.y - one.y)) {
      if (body.born === undefined) this.paintTower(body);
      else this.paintTroop(body, seconds);
    }
    for (const body of bodies) this.paintHealth(body);
    for (const effect of effects) this.layer(() => this[effect.kind](effect, ...this.at(effect)));
    for (const order of orders) this.paintGhost(order, "#ffffff");
    if (held) this.paintGhost(held, held.allowed ? "#ffffff" : "#ff3b30");
  }

  layer(paint) {
    this.context.save();
    paint();
    this.context.restore();
  }

  /** A circle on the ground. */
  disc(x, y, radius, fill, stroke) {
    const { context } = this;
    context.beginPath();
    context.ellipse(x, y, radius, radius * slant, 0, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke ?? "transparent", lineWidth: 0.1 });
    context.fill();
    if (stroke) context.stroke();
  }

  stand(image, x, y, size) {
    this.context.drawImage(image, x - size / 2, y - size * 0.9, size, size);
  }

  sizeOf({ radius, born }) {
    return born === undefined ? (2.7 * radius) / this.arena.tile : 0.6 + (2.9 * radius) / this.arena.tile;
  }

  shadeOutside(zone) {
    const { context, arena } = this;
    context.beginPath();
    zone.forEach((bits, row) => {
      for (const column of range(arena.columns)) {
        if (!((bits >> column) & 1)) context.rect(column, (arena.rows - 1 - row) * slant, 1, slant);
      }
    });
    context.fillStyle = "#1b151259";
    context.fill();
  }

  paintTower(tower) {
    const [x, y] = this.at(tower);
    const radius = tower.radius / this.arena.tile;
    const kind = tower.hp <= 0 ? "rubble" : tower.kind === "king" && !tower.active ? "sleeping_king" : tower.kind;
    this.disc(x, y + radius * 0.2, radius * 1.05, "#00000028");
    this.stand(sprite(kind, tower.own), x, y + radius * 0.45, this.sizeOf(tower));
  }

  paintTroop(troop, seconds) {
    const { context } = this;
    const [x, y] = this.at(troop);
    const sinceBlow = seconds - troop.struck / this.arena.frame_rate;
    const lunge = sinceBlow >= 0 && sinceBlow < 0.3 ? Math.sin((sinceBlow / 0.3) * Math.PI) : 0;
    const stride = troop.walking ? Math.sin(seconds * 11 + troop.born) : 0;
    const fall = Math.max(0, 1 - (seconds - troop.born / this.arena.frame_rate) / 0.25);
    this.disc(x, y, troop.radius / this.arena.tile, `${teamColour(troop.own)}55`, teamColour(troop.own));
    this.layer(() => {
      context.translate(x, y - 0.12 * Math.abs(stride) - 3 * fall * fall);
      context.scale(troop.aim?.[0] < troop.x - this.arena.tile / 3 ? -1 : 1, 1);
      context.rotate(0.07 * stride + lunge * (troop.ranged ? -0.15 : 0.4));
      context.globalAlpha = troop.active ? 1 : 0.7;
      this.stand(sprite(troop.kind, troop.own), 0, 0, this.sizeOf(troop));
    });
  }

  paintHealth(body) {
    const isTower = body.born === undefined;
    if (body.hp <= 0 || (!isTower && body.hp === body.full_hp)) return;
    const { context } = this;
    const [x, y] = this.at(body);
    const [width, height] = isTower ? [2.6, 0.6] : [0.5 * this.sizeOf(body), 0.2];
    const top = isTower ? y + (0.62 * body.radius) / this.arena.tile : y - this.sizeOf(body) * 0.95;
    context.fillStyle = "#1b1512";
    context.fillRect(x - width / 2 - 0.06, top - 0.06, width + 0.12, height + 0.12);
    context.fillStyle = teamColour(body.own);
    context.fillRect(x - width / 2, top, (width * body.hp) / body.full_hp, height);
    if (!isTower) return;
    this.layer(() => {
      context.translate(x, top + 0.5);
      context.scale(0.05, 0.05); // a browser will not set type under a pixel tall
      Object.assign(context, { font: "bold 11px system-ui, sans-serif", textAlign: "center", fillStyle: "#fff" });
      context.fillText(Math.ceil(body.hp), 0, 0);
    });
  }

  paintGhost({ card, column, row }, colour) {
    const { spell, radius } = this.arena.cards[card];
    const [x, y] = [column + 0.5, (this.arena.rows - row - 0.5) * slant];
    this.disc(x, y, Math.max(0.6, radius / this.arena.tile), `${colour}44`, colour);
    this.layer(() => {
      this.context.globalAlpha = 0.65;
      this.stand(sprite(card, true, spell), x, y, spell ? 2 : this.sizeOf({ radius, born: 0 }));
    });
  }

  // One method for each kind of effect.

  shot({ aim, age, by, radius }, x, y) {
    const { context } = this;
    const [toX, toY] = this.at({ x: aim[0], y: aim[1] });
    const lift = (1.4 * radius) / this.arena.tile;
    const along = (share) =>
      [x + (toX - x) * share, y - lift + (toY - 0.6 - y + lift) * share - 0.6 * Math.sin(share * Math.PI)];
    if (by === "king" || by === "musketeer") return this.disc(...along(age), 0.22, "#2a2320", "#ffcf6b");
    Object.assign(context, { strokeStyle: "#fff8e0", lineWidth: 0.13, lineCap: "round" });
    context.beginPath();
    context.moveTo(...along(Math.max(0, age - 0.14)));
    context.lineTo(...along(age));
    context.stroke();
  }

  blow({ aim, age }, x, y) {
    const [toX, toY] = this.at({ x: aim[0], y: aim[1] });
    this.context.globalAlpha = 1 - age;
    this.burst((x + 2 * toX) / 3, (y + 2 * toY) / 3 - 0.7, 0.2 + 0.6 * age, 0.11, "#fff3b0");
  }

  death({ age, radius }, x, y) {
    const size = radius / this.arena.tile;
    this.context.globalAlpha = 0.85 * (1 - age);
    this.burst(x, y - size - age * 0.6, size * (0.4 + age), size * 0.65, "#f1ece2");
  }

  deploy({ age, own }, x, y) {
    this.context.globalAlpha = 1 - age;
    this.disc(x, y, 0.5 + 1.6 * age, "#ffffff33", teamColour(own));
  }

  spell({ age, card, own, radius }, x, y) {
    const { context } = this;
    const reach = radius / this.arena.tile;
    context.globalAlpha = Math.min(1, 2.5 * (1 - age));
    this.disc(x, y, reach, `${teamColour(own)}33`, teamColour(own));
    if (card === "arrows") {
      for (const index of range(16)) {
        const [angle, out] = [index * 2.4, reach * 0.9 * Math.sqrt(index / 16)];
        const height = Math.max(0, 1 - age * 4 + (index % 4) * 0.25) * 4;
        const [landX, landY] = around(x, y, out, angle);
        this.stand(sprite(card, own), landX + height * 0.45, landY - height, 1.4);
      }
      return;
    }
    const [outer, inner] = card === "fireball" ? ["#ee5a24", "#ffd75e"] : ["#6fb7f0", "#eaf6ff"];
    const grown = reach * Math.min(1, 0.3 + age * 3);
    const glow = context.createRadialGradient(x, y, 0, x, y, grown);
    const colours = ["#ffffffee", `${inner}dd`, `${outer}bb`, `${outer}00`];
    for (const [stop, colour] of colours.entries()) glow.addColorStop(stop / 3, colour);
    this.disc(x, y, grown, glow);
    for (const index of range(18)) {
      const [angle, out] = [index * 2.4, reach * Math.sqrt(age) * (0.7 + (index % 4) * 0.2)];
      this.disc(...around(x, y - age, out, angle), 0.2 * (1 - age), index % 2 ? inner : outer);
    }
  }

  burst(x, y, spread, radius, colour) {
    for (const index of range(7)) this.disc(...around(x, y, spread, index * 0.9), radius, colour);
  }
}
