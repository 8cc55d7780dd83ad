#include "engine/clash/film.hpp"

#include "core/text.hpp"
#include "engine/clash/film_parts.hpp"

namespace palestra::clash {
namespace {

using namespace film;

constexpr Colour fire{255, 140, 40};

void draw_body(const Canvas& arena, const Battle& battle, const Body& body) {
  const Unit& unit = *body.unit;
  const int radius = std::max(unit.radius, 7 * pixel);
  const Vec half{radius, radius};
  const double opacity = battle.is_active(body) ? 1 : 0.65;
  if (!unit.is_tower()) {
    const std::string_view name = battle.rules->cards[unit.card].name;
    arena.disc(body.position, radius + pixel, panel, opacity);
    arena.disc(body.position, radius, side_colours[body.seat], opacity);
    arena.text(body.position, name.substr(name.rfind('_') + 1, 1), white, 2);
  } else if (body.alive()) {
    arena.box(body.position - half, half * 2, side_colours[body.seat], opacity);
    arena.text(body.position, concat(body.hp), &unit == &battle.rules->king_tower ? gold : white, 3);
  } else {
    arena.box(body.position - half, half * 2, slate, 0.4);
  }
  if (body.alive() && body.hp < unit.hp) {
    draw_bar(arena, body.position + Vec{-radius, radius + 2 * pixel}, {2 * radius, 3 * pixel},
             static_cast<double>(body.hp) / unit.hp, gold);
  }
}

void draw_arena(const Canvas& arena, const View& view, std::optional<int> chosen_slot) {
  draw_ground(arena, [&](Tile tile) { return chosen_slot && view.zone(*chosen_slot).allows[tile.index()] == 0; });
  for (const Body& body : view.battle.bodies) draw_body(arena, view.battle, body);
  for (const Play& play : view.plays) {
    const auto& spell = view.rules().cards[play.card].spell;
    if (!spell || play.frame < view.battle.frame - view.rules().frames_per_step) continue;
    const Seat side = Seat{play.seat} == view.seat ? own : enemy;
    arena.disc(seen_by(side, Tile::of_index(play.tile).centre()), spell->radius, fire, 0.4);
  }
}

std::string clock_or_result(const Battle& battle) {
  if (battle.over && !battle.winner) return "draw";
  if (battle.over) return battle.winner == own ? "victory" : "defeat";
  const Rules& rules = *battle.rules;
  const bool overtime = battle.frame >= rules.regulation_frames;
  const int frames = (overtime ? rules.total_frames : rules.regulation_frames) - battle.frame;
  return clock_text(overtime, (frames + rules.frame_rate - 1) / rules.frame_rate);
}

}  // namespace

void draw_film_frame(const View& view, std::optional<int> chosen_slot, std::span<std::uint8_t> bytes) {
  const Canvas canvas = blank(bytes, chosen_slot);
  draw_arena(arena_of(canvas), view, chosen_slot);
  draw_header(canvas, {view.battle.crowns(own), view.battle.crowns(enemy)}, clock_or_result(view.battle));
  const ElixirRules& elixir = view.rules().elixir;
  draw_elixir(canvas, view.drops / elixir.drops_each, static_cast<double>(view.drops) / elixir.most_drops);
  for (int slot = 0; slot < hand_size; ++slot) {
    draw_slot(canvas, slot, {view.card_in(slot).name, view.card_in(slot).cost, view.can_afford(slot)},
              slot == chosen_slot);
  }
}

std::optional<Tile> film_tile_at(int x, int y) {
  const int up = film_size.y - 1 - y;
  if (x < 0 || x >= film_size.x || up < arena_bottom || up >= arena_top) return std::nullopt;
  return Tile{x / tile_pixels, (up - arena_bottom) / tile_pixels};
}

std::optional<int> film_slot_at(int x, int y) {
  if (x < 0 || x >= film_size.x || y < film_size.y - card_size.y || y >= film_size.y) return std::nullopt;
  return x / card_size.x;
}

}  // namespace palestra::clash
