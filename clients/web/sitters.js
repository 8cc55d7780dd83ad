// Who sits at a table. A sitter has a `name`, and is a `person` (perhaps `you`) or a player with any `level` and `style`.
import { h } from "./dom.js";
import { knows, named, t } from "./words.js";

/** For a seat of a request for a table. */
export const playerIn = ({ player, level, style }) => ({ name: player, level, style });

/** For a name such as champion:hard:bold. */
export function playerNamed(written) {
  const parts = written.split(":");
  const take = (kind) => (parts.length > 1 && knows(`${kind}.${parts.at(-1)}`) ? parts.pop() : undefined);
  const [style, level] = [take("style"), take("level")];
  return { name: parts.join(":"), level, style };
}

/** The sitters at a hosted table, from its reply to a seat. Its maker also has the `seats` that were asked for. */
export const sittersAt = ({ names, people, seat: own }, seats) => names.map((name, seat) => {
  if (people.includes(seat)) return { name, person: true, you: seat === own };
  return seats ? playerIn(seats[seat]) : playerNamed(name);
});

/** Gives each sitter its `seat` and `label`. One name in several seats gets a numeral for each. */
export function labelled(sitters) {
  const labels = sitters.map(({ name, person, you }) => (person ? name || t(you ? "you" : "friend") : named("player", name)));
  return sitters.map((sitter, seat) => {
    const twins = labels.flatMap((label, other) => (label === labels[seat] ? [other] : []));
    const numeral = twins.length > 1 ? ` ${["I", "II", "III", "IV"][twins.indexOf(seat)]}` : "";
    return { ...sitter, seat, label: labels[seat] + numeral };
  });
}

/** The label as it reads after "for". */
export const asObject = ({ you, name, label }) => (you && !name ? t("for.you") : label);

/** The label, over the level and the style. */
export function nameplate({ label, level, style }) {
  const manner = [level && named("level", level), style && named("style", style)].filter(Boolean).join(" · ");
  return [h("span", { title: label }, label), manner ? h("small", { title: manner }, manner) : null];
}
