#include "engine/clash/film_parts.hpp"

#include "core/error.hpp"

namespace palestra::clash::film {
namespace {

constexpr std::array<Colour, 2> grass = {{{114, 168, 85}, {122, 176, 92}}};
constexpr Colour water{74, 150, 204};
constexpr Colour wood{176, 138, 88};
constexpr Colour elixir{208, 84, 216};

}  // namespace

Canvas blank(std::span<std::uint8_t> bytes, std::optional<int> chosen_slot) {
  expect(chosen_slot.value_or(0) >= 0 && chosen_slot.value_or(0) < hand_size, "there is no such slot");
  const Canvas canvas(bytes, film_size);
  canvas.box({0, 0}, film_size, panel);
  return canvas;
}

void draw_bar(const Canvas& canvas, Vec corner, Vec size, double share, Colour colour) {
  canvas.box(corner, size, slate);
  canvas.box(corner, {static_cast<int>(std::ceil(size.x * share)), size.y}, colour);
}

void draw_ground(const Canvas& arena, const std::function<bool(Tile)>& is_shaded) {
  constexpr Vec square{tile_size, tile_size};
  const auto corner_of = [](int index) { return Vec{index % columns, index / columns} * tile_size; };
  for (int index = 0; index < tiles; ++index) arena.box(corner_of(index), square, grass[(index + index / columns) % 2]);
  draw_river(arena, water, wood);
  for (int index = 0; index < tiles; ++index) {
    if (is_shaded(Tile::of_index(index))) arena.box(corner_of(index), square, panel, 0.35);
  }
}

std::string clock_text(bool overtime, int seconds) {
  return concat(overtime ? "overtime " : "", seconds / 60, ':', seconds % 60 / 10, seconds % 10);
}

void draw_header(const Canvas& canvas, std::array<int, 2> crowns, std::string_view text) {
  constexpr int y = (arena_top + film_size.y) / 2;
  for (const Seat side : {own, enemy}) {
    const Vec centre{side == own ? 24 : film_size.x - 24, y};
    canvas.disc(centre, 12, side_colours[side]);
    canvas.text(centre, concat(crowns[side]), white, 3);
  }
  canvas.text({film_size.x / 2, y}, text, white, 3);
}

void draw_elixir(const Canvas& canvas, int whole, double share) {
  draw_bar(canvas, {32, arena_bottom - 18}, {film_size.x - 36, 12}, share, elixir);
  canvas.text({16, arena_bottom - 12}, concat(whole), white, 3);
}

void draw_slot(const Canvas& canvas, int index, const Slot& slot, bool chosen) {
  const Vec corner{index * card_size.x, 0};
  const int middle = corner.x + card_size.x / 2;
  if (chosen) canvas.box(corner, card_size, gold);
  canvas.box(corner + Vec{3, 3}, card_size - Vec{6, 6}, slot.ready ? side_colours[own] : slate);
  if (slot.name.empty()) return;
  canvas.text({middle, 41}, slot.name.substr(0, 10), white, 2);
  canvas.disc({middle, 19}, 11, elixir);
  canvas.text({middle, 19}, concat(slot.cost), white, 3);
}

}  // namespace palestra::clash::film
