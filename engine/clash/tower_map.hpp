#pragma once

#include <array>
#include <cstdint>

#include "engine/clash/arena.hpp"

namespace palestra::clash {

/// Which towers a troop might touch from each part of the arena. Most troops are near none, and skip the exact tests.
class TowerMap {
 public:
  /// Marks a tower wherever a point may be within `reach` of its centre.
  void add(int tower, Vec centre, int reach) {
    const Vec first = inside(centre - Vec{reach, reach});
    const Vec last = inside(centre + Vec{reach, reach});
    for (int row = first.y >> cell_bits; row <= last.y >> cell_bits; ++row) {
      for (int column = first.x >> cell_bits; column <= last.x >> cell_bits; ++column) {
        cells_[row][column] |= 1U << tower;
      }
    }
  }

  /// One bit a tower, by its index among the bodies. The point must be in the arena.
  unsigned near(Vec point) const { return cells_[point.y >> cell_bits][point.x >> cell_bits]; }

 private:
  static constexpr int cell_bits = 9;

  std::array<std::array<std::uint8_t, 64>, (arena_size.y >> cell_bits) + 1> cells_{};
};

}  // namespace palestra::clash
