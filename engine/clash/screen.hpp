// Between the arena and a 720 x 1280 phone screen that shows a seat's own view. None of this affects play.
#pragma once

#include "engine/clash/battle.hpp"

namespace palestra::clash {

/// From the screen's top left corner.
struct Pixel {
  double x;
  double y;
};

inline constexpr Pixel screen_size{720, 1280};

struct Box {
  Pixel top_left;
  Pixel bottom_right;
};

Pixel pixel_of(const Rules& rules, Vec point);
inline Pixel pixel_of(const Rules& rules, Tile tile) { return pixel_of(rules, tile.centre()); }

/// Nothing outside the arena. A pixel on the line between two tiles belongs to the even one.
std::optional<Tile> tile_of(const Rules& rules, Pixel pixel);

/// As wide and as tall as the troop, which stands on the middle of the bottom edge.
Box box_of(const Rules& rules, const Body& troop);

}  // namespace palestra::clash
