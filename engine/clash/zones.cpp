#include "engine/clash/zones.hpp"

#include <cstdlib>

namespace palestra::clash {
namespace {

constexpr int situations = 32;

Zones::Situation situation_numbered(int bits) {
  return {{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0}, (bits & 8) != 0, (bits & 16) != 0};
}

int number_of(const Zones::Situation& situation) {
  const auto& standing = situation.own_standing;
  return (standing[0] ? 1 : 0) | (standing[1] ? 2 : 0) | (standing[2] ? 4 : 0) | (situation.left_pocket ? 8 : 0) |
         (situation.right_pocket ? 16 : 0);
}

/// Of the back row, only the middle third is open.
bool in_own_half(Tile tile) {
  if (tile.row == 0) return tile.column >= columns / 3 && tile.column < 2 * columns / 3;
  return tile.centre().y < south_edge;
}

/// A pocket is the middle of a bridge and the first rows beyond it, on one half of the arena.
bool in_a_pocket(Tile tile) {
  constexpr int depth = 4 * tile_size;
  const Vec centre = tile.centre();
  if (band_of(centre) == Band::river) return centre.x == nearest_bridge(centre.x);
  return band_of(centre) == Band::north && centre.y < north_edge + depth;
}

bool under_tower(Tile tile, Vec centre, int radius) {
  const Vec offset = tile.centre() - centre;
  return std::abs(offset.x) < radius && std::abs(offset.y) < radius;
}

Zone zone_where(const auto& allowed) {
  Zone zone;
  for (std::uint16_t index = 0; index < tiles; ++index) {
    if (!allowed(Tile::of_index(index))) continue;
    zone.allows[index] = 1;
    zone.listed.push_back(index);
  }
  return zone;
}

}  // namespace

Zones::Zones(const std::array<Vec, towers_per_side>& centres, const std::array<int, towers_per_side>& radii)
    : everywhere_(zone_where([](Tile /*tile*/) { return true; })) {
  for (int number = 0; number < situations; ++number) {
    const Situation situation = situation_numbered(number);
    by_situation_.push_back(zone_where([&](Tile tile) {
      for (int tower = 0; tower < towers_per_side; ++tower) {
        if (situation.own_standing[tower] && under_tower(tile, centres[tower], radii[tower])) return false;
      }
      const bool pocket_open = tile.centre().x < middle_x ? situation.left_pocket : situation.right_pocket;
      return in_own_half(tile) || (pocket_open && in_a_pocket(tile));
    }));
  }
}

const Zone& Zones::for_troop(const Situation& situation) const { return by_situation_[number_of(situation)]; }

}  // namespace palestra::clash
