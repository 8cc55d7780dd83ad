#include "engine/clash/ladder/observations/film.hpp"

#include "core/text.hpp"
#include "engine/clash/film_parts.hpp"

namespace palestra::clash::ladder {
namespace {

using namespace film;

/// A troop is a disc, with a white rim if it flies. A building is a square.
void draw_body(const Canvas& arena, const SeenBody& body) {
  const Unit& unit = *body.unit;
  const int radius = std::max(unit.radius, 8 * pixel);
  const Vec half{radius, radius};
  if (body.hp == 0) return arena.box(body.position - half, half * 2, slate, 0.4);
  const double opacity = body.active_in == 0 ? 1 : 0.65;
  if (unit.is_troop()) {
    arena.disc(body.position, radius + 2 * pixel, unit.kind == Kind::air ? white : panel, opacity);
    arena.disc(body.position, radius, side_colours[body.side], opacity);
  } else {
    arena.box(body.position - half, half * 2, side_colours[body.side], opacity);
  }
  arena.text(body.position, unit.kind == Kind::tower ? concat(body.hp) : unit.key.substr(0, 2), white, 2);
  if (body.hp < unit.hp)
    draw_bar(arena, body.position + Vec{-radius, radius + 3 * pixel}, {2 * radius, 3 * pixel},
             static_cast<double>(body.hp) / unit.hp, gold);
}

void draw_arena(const Canvas& arena, const View& view, std::optional<int> chosen_slot) {
  const bool holds_a_card = chosen_slot && view.hand[*chosen_slot] != no_card;
  const TileSet legal = holds_a_card ? view.obstacles().legal_tiles(view.card_in(*chosen_slot)) : TileSet();
  draw_ground(arena, [&](Tile tile) { return holds_a_card && !legal.contains(tile); });
  for (const bool flies : {false, true}) {
    for (const SeenBody& body : view.bodies) {
      if ((body.unit->kind == Kind::air) == flies) draw_body(arena, body);
    }
  }
  for (const Seat side : {own, enemy}) {
    for (const Play& play : view.plays[side]) {
      const int radius = std::max(view.rules->traits.of_card(play.card).spell.radius, tile_size);
      if (view.is_live_spell(side, play)) arena.disc(play.point, radius, side_colours[side], 0.3);
    }
  }
}

int crowns(const View& view, Seat side) {
  const auto fell = [&](Tower which) { return view.tower(enemy_of(side), which).hp == 0 ? 1 : 0; };
  return fell(Tower::king) == 1 ? towers_per_seat : fell(Tower::left) + fell(Tower::right);
}

std::string clock_of(const View& view) {
  const GameRules& rules = *view.rules;
  const bool overtime = view.tick >= rules.regular_ticks && rules.overtime_ticks > 0;
  const int ticks = std::max(0, rules.regular_ticks + (overtime ? rules.overtime_ticks : 0) - view.tick);
  return clock_text(overtime, (ticks + ticks_per_second - 1) / ticks_per_second);
}

}  // namespace

void draw_film_frame(const View& view, std::optional<int> chosen_slot, std::span<std::uint8_t> bytes) {
  const Canvas canvas = blank(bytes, chosen_slot);
  draw_arena(arena_of(canvas), view, chosen_slot);
  draw_header(canvas, {crowns(view, own), crowns(view, enemy)}, clock_of(view));
  draw_elixir(canvas, view.elixir / view.rules->one_elixir, static_cast<double>(view.elixir) / view.rules->most_elixir);
  for (int slot = 0; slot < hand_size; ++slot) {
    const Slot shown =
        view.hand[slot] == no_card ? Slot() : Slot{view.card_in(slot).key, view.card_in(slot).cost, view.ready[slot]};
    draw_slot(canvas, slot, shown, slot == chosen_slot);
  }
}

}  // namespace palestra::clash::ladder
