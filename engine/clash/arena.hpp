// The ground that no rule set changes: tiles, the river and its bridges. Seat 0 defends the south, at low y.
#pragma once

#include <algorithm>

#include "engine/clash/geometry.hpp"
#include "engine/seats.hpp"

namespace palestra::clash {

inline constexpr int tile_size = 1000;
inline constexpr int columns = 18;
inline constexpr int rows = 32;
inline constexpr int tiles = columns * rows;
inline constexpr Vec arena_size = Vec{columns, rows} * tile_size;
inline constexpr int middle_x = arena_size.x / 2;

inline constexpr int south_edge = 15'000;  ///< The last y of the south bank.
inline constexpr int north_edge = 17'000;  ///< The first y of the north bank.
inline constexpr int west_bridge = 3'500;
inline constexpr int east_bridge = 14'500;
inline constexpr int bridge_half_width = 1'000;

constexpr Seat enemy_of(Seat seat) { return 1 - seat; }

/// The sign, in the arena, of a seat's "forward" in y and of its "right" in x.
constexpr int facing(Seat seat) { return seat == 0 ? 1 : -1; }

/// From the arena to a seat's own view, or back: seat 1 sees it turned half a turn.
constexpr Vec seen_by(Seat seat, Vec point) { return seat == 0 ? point : arena_size - point; }

constexpr Vec inside(Vec point) { return {std::clamp(point.x, 0, arena_size.x), std::clamp(point.y, 0, arena_size.y)}; }

struct Tile {
  int column;
  int row;

  static constexpr Tile at(Vec point) {
    return {std::clamp(point.x / tile_size, 0, columns - 1), std::clamp(point.y / tile_size, 0, rows - 1)};
  }
  static constexpr Tile of_index(int index) { return {index % columns, index / columns}; }

  /// Its place in a grid of all the tiles, row by row.
  constexpr int index() const { return row * columns + column; }
  constexpr Vec centre() const { return {column * tile_size + tile_size / 2, row * tile_size + tile_size / 2}; }

  bool operator==(const Tile&) const = default;
};

enum class Band { south, river, north };

constexpr Band band_of(Vec point) {
  if (point.y <= south_edge) return Band::south;
  return point.y >= north_edge ? Band::north : Band::river;
}

constexpr Band home_bank(Seat seat) { return seat == 0 ? Band::south : Band::north; }
constexpr int river_edge(Band bank) { return bank == Band::south ? south_edge : north_edge; }
constexpr int nearest_bridge(int x) { return x < middle_x ? west_bridge : east_bridge; }
constexpr bool spans(int bridge, int x) { return x >= bridge - bridge_half_width && x <= bridge + bridge_half_width; }
constexpr bool in_water(Vec point) { return band_of(point) == Band::river && !spans(nearest_bridge(point.x), point.x); }

/// Where a troop that moves from `from` toward `to` ends up: inside the arena, and out of the water.
constexpr Vec over_terrain(Vec from, Vec to) {
  to = inside(to);
  const Band band = band_of(from);
  if (band != Band::river) {
    if (band_of(to) != band && !spans(nearest_bridge(to.x), to.x)) to.y = river_edge(band);
  } else if (band_of(to) == Band::river) {
    const int bridge = nearest_bridge(from.x);
    to.x = std::clamp(to.x, bridge - bridge_half_width, bridge + bridge_half_width);
  }
  return to;
}

}  // namespace palestra::clash
