// Paints the ladder's spells, and the bombs and zones that deaths leave. Each is a function of the frame alone.
import { around, raster, slant } from "./arena.js";
import { range } from "./dom.js";
import { cardArt, styleOf } from "./emblems.js";
import { hasTrait } from "./figures.js";
import { teamColour } from "./units.js";

/** In seconds. */
const blastLasts = 0.6;
const shareOf = (frame, from, to) => Math.max(0, Math.min(1, (frame - from) / Math.max(1, to - from)));

export class SpellPainter {
  constructor(surface, { step: { scene }, frame, effects }) {
    Object.assign(this, { surface, scene, frame, context: surface.context, rate: scene.arena.frame_rate });
    this.spells = scene.spells.filter((spell) => spell.frame <= frame);
    this.hazards = [...scene.hazards, ...effects.filter(({ kind }) => kind === "bomb")];
  }

  /** Calls `paint` with each spell, its card, and its place and reach in tiles. */
  eachSpell(paint) {
    const { surface, scene } = this;
    for (const spell of this.spells) {
      const card = scene.arena.cards[spell.card];
      const [icon, colour] = styleOf(card);
      const [x, y] = surface.at(spell);
      const image = raster(`card ${spell.card} ${spell.own}`, () => cardArt(card, spell.own));
      surface.layer(() => paint({ ...spell, card, icon, colour, image, x, y, reach: card.radius / scene.arena.tile }));
    }
  }

  /** What lies under the bodies. */
  paintBelow() {
    this.eachSpell((spell) => {
      if (hasTrait(spell.card, "roll")) this.roll(spell);
      else if (this.frame < spell.beats[0]) this.warning(spell);
      else if (hasTrait(spell.card, "zone") || hasTrait(spell.card, "strikes")) this.zone(spell);
    });
    for (const hazard of this.hazards) {
      const [x, y] = this.surface.at(hazard);
      const shown = { ...hazard, x, y, reach: hazard.radius / this.scene.arena.tile, beats: [hazard.lands] };
      this.surface.layer(() => (hazard.kind === "bomb" ? this.bomb(shown) : this.zone({ ...shown, colour: "#e06cf0" })));
    }
  }

  paintAbove() {
    this.eachSpell((spell) => {
      if (hasTrait(spell.card, "roll")) return;
      if (this.frame < spell.beats[0]) return this.flight(spell);
      if (hasTrait(spell.card, "zone")) return;
      for (const beat of spell.beats) this.blast(spell, (this.frame - beat) / this.rate / blastLasts);
    });
  }

  warning({ x, y, reach, own }) {
    this.context.setLineDash([0.35, 0.25]);
    this.surface.disc(x, y, Math.max(0.9, reach), `${teamColour(own)}22`, teamColour(own));
  }

  /** A thrown spell arcs from its owner's king. Any other falls. */
  flight({ card, image, own, x, y, frame, beats }) {
    const share = shareOf(this.frame, frame, beats[0]);
    if (!hasTrait(card, "thrown")) return this.surface.stand(image, x, y - 3 * (1 - share), 1.8);
    const king = this.scene.bodies.find((body) => body.own === own && body.born === undefined && body.kind === "king");
    const [fromX, fromY] = this.surface.at(king);
    const [nowX, nowY] = [fromX + (x - fromX) * share, fromY + (y - fromY) * share];
    this.surface.disc(nowX, nowY, 0.5, "#00000030");
    this.context.translate(nowX, nowY - 0.6 - 0.16 * Math.hypot(x - fromX, y - fromY) * Math.sin(share * Math.PI));
    const heading = Math.atan2(y - fromY, x - fromX);
    const points = { comet: 2.3, rocket: -0.87, volley: 2 }[styleOf(card)[0]]; // the angle at which each is drawn
    this.context.rotate(points === undefined ? this.frame / 3 : heading - points);
    this.context.drawImage(image, -1, -1, 2, 2);
  }

  roll({ card, icon, image, own, x, y, reach, beats, ends }) {
    const length = ((own ? -card.length : card.length) / this.scene.arena.tile) * slant;
    const nowY = y + length * shareOf(this.frame, beats[0], ends);
    this.context.globalAlpha = 1 - shareOf(this.frame, ends, ends + 0.25 * this.rate);
    this.context.fillStyle = `${teamColour(own)}30`;
    this.context.fillRect(x - reach, nowY, 2 * reach, y + length - nowY);
    this.context.translate(x, nowY - 0.3 - 0.12 * Math.abs(Math.sin(this.frame / 1.5)));
    if (icon === "barrel") this.context.rotate(Math.PI / 2);
    this.context.drawImage(image, -reach, -reach, 2 * reach, 2 * reach);
  }

  zone({ icon, colour, image, own, x, y, reach, beats, ends }) {
    const { context, surface, frame, rate } = this;
    if (frame < beats[0]) return;
    context.globalAlpha = 1 - shareOf(frame, ends, ends + 0.4 * rate);
    surface.disc(x, y, reach, `${colour}66`, teamColour(own));
    const seconds = frame / rate;
    for (const index of range(22)) {
      const life = (seconds * 0.9 + index * 0.37) % 1;
      const [out, angle, rise] = icon === "whirl"
        ? [1 - life, index * 2.4 + seconds * 6, 0] : [Math.sqrt((index + 0.5) / 23), index * 2.4, 0.7 * life];
      surface.disc(...around(x, y - rise, reach * out, angle), 0.26 * Math.sin(life * Math.PI), colour, "#ffffff55");
    }
    context.globalAlpha *= 0.6;
    if (image) surface.stand(image, x, y + 0.6, 1.6);
  }

  bomb(bomb) {
    const { x, y, lands } = bomb;
    if (this.frame >= lands) return this.blast({ ...bomb, colour: "#ee5a24" }, (this.frame - lands) / this.rate / blastLasts);
    this.warning(bomb);
    this.surface.disc(x, y - 0.2, 0.5, "#33304a");
    this.surface.disc(x + 0.3, y - 0.7, 0.14 + 0.06 * Math.sin(this.frame), "#ffcf6b");
  }

  /** `age` runs from 0 to 1. */
  blast({ icon, colour, image, own, x, y, reach }, age) {
    if (age < 0 || age >= 1) return;
    const { context, surface } = this;
    const size = Math.max(1, reach);
    context.globalAlpha = Math.min(1, 2 * (1 - age));
    const grown = size * Math.min(1, 0.4 + age * 3);
    const glow = context.createRadialGradient(x, y, 0, x, y, grown);
    for (const [stop, shade] of ["#ffffffcc", `${colour}aa`, `${colour}44`].entries()) glow.addColorStop(stop / 2, shade);
    surface.disc(x, y, grown, icon === "volley" ? `${colour}33` : glow, teamColour(own));
    for (const index of range(icon === "volley" ? 7 : 16)) {
      if (icon === "volley") surface.stand(image, ...around(x, y, size * 0.85 * Math.sqrt(index / 6), index * 2.4), 1.2);
      else surface.disc(...around(x, y - age, size * Math.sqrt(age) * (0.7 + (index % 4) * 0.12), index * 2.4), 0.2 * (1 - age), colour);
    }
    if (["bolt", "storm", "flake"].includes(icon)) surface.stand(image, x, y + 0.3, 3);
  }
}
