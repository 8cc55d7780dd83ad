// Where a card may be played. Tiles here are as the playing seat sees them, with its own king at low y.
#pragma once

#include "engine/clash/ladder/battle.hpp"

namespace palestra::clash::ladder {

struct TileSet {
  std::array<std::uint32_t, rows> bits{};  ///< A bit for each column of a row.

  bool contains(Tile tile) const { return (bits[tile.row] >> tile.column & 1U) != 0; }
  void remove(Tile tile) { bits[tile.row] &= ~(1U << tile.column); }
  int size() const;
  /// The tile itself if the set has it, or else the nearest that it has.
  std::optional<Tile> nearest(Tile tile) const;
};

/// What limits a seat's plays: the towers and buildings that stand, and the enemy princesses that have fallen.
class Obstacles {
 public:
  Obstacles() = default;
  Obstacles(const Battle& battle, Seat seat);

  /// A troop is no obstacle, and is left out.
  void add(const Unit& unit, Vec centre);
  /// `fallen` is as its owner sees it.
  void open_lane(Tower fallen);

  TileSet legal_tiles(const Card& card) const;

 private:
  TileSet towers_;
  TileSet buildings_;
  std::uint32_t opened_ = 0;  ///< Columns.
};

inline TileSet legal_tiles(const Battle& battle, Seat seat, const Card& card) {
  return Obstacles(battle, seat).legal_tiles(card);
}

inline std::optional<Tile> nearest_legal_tile(const Battle& battle, Seat seat, const Card& card, Tile tile) {
  return legal_tiles(battle, seat, card).nearest(tile);
}

constexpr bool is_in_arena(Tile tile) {
  return tile.column >= 0 && tile.column < columns && tile.row >= 0 && tile.row < rows;
}

/// Whether the card stands on a corner of its tile, as a building of even footprint does.
inline bool stands_on_corner(const Card& card) { return card.footprint() > 0 && card.footprint() % 2 == 0; }

/// The point of the arena: the tile's centre, or for a building of even footprint its corner at low x and y.
Vec point_of_play(Seat seat, const Card& card, Tile tile);

}  // namespace palestra::clash::ladder
