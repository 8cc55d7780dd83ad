#include "engine/clash/screen.hpp"

namespace palestra::clash {
namespace {

constexpr double left_margin = 52;
constexpr Pixel tile_on_screen{34, 27.6};

double bottom_of_arena(const Rules& rules) { return screen_size.y - rules.screen_offset; }

Pixel in_pixels(Vec offset) {
  return {offset.x * tile_on_screen.x / tile_size, offset.y * tile_on_screen.y / tile_size};
}

}  // namespace

Pixel pixel_of(const Rules& rules, Vec point) {
  const Pixel offset = in_pixels(point);
  return {left_margin + offset.x, bottom_of_arena(rules) - offset.y};
}

std::optional<Tile> tile_of(const Rules& rules, Pixel pixel) {
  const double column = std::nearbyint((pixel.x - left_margin) / tile_on_screen.x - 0.5);
  const double row = std::nearbyint((bottom_of_arena(rules) - pixel.y) / tile_on_screen.y - 0.5);
  const bool in_arena = column >= 0 && column < columns && row >= 0 && row < rows;  // false for a NaN
  return in_arena ? std::optional(Tile{static_cast<int>(column), static_cast<int>(row)}) : std::nullopt;
}

Box box_of(const Rules& rules, const Body& troop) {
  const Pixel feet = pixel_of(rules, troop.position);
  const Pixel radius = in_pixels({troop.unit->radius, troop.unit->radius});
  return {{feet.x - radius.x, feet.y - 2 * radius.y}, {feet.x + radius.x, feet.y}};
}

}  // namespace palestra::clash
