#include "engine/clash/ladder/placement.hpp"

#include <bit>

namespace palestra::clash::ladder {
namespace {

constexpr int first_river_row = south_edge / tile_size;
constexpr int first_enemy_row = north_edge / tile_size;
constexpr int last_opened_row = 20;

/// Both ends are included.
constexpr std::uint32_t span_of(int first, int last) { return (2U << last) - (1U << first); }

constexpr std::uint32_t whole_row = span_of(0, columns - 1);
constexpr std::uint32_t without_ends = span_of(1, columns - 2);
constexpr std::uint32_t behind_king = span_of(6, 11);
constexpr std::uint32_t bridges = 1U << west_bridge / tile_size | 1U << east_bridge / tile_size;

TileSet own_ground(std::uint32_t opened) {
  TileSet open;
  for (int row = 0; row <= last_opened_row; ++row) open.bits[row] = row < first_river_row ? whole_row : opened;
  open.bits[0] = behind_king;
  open.bits[first_river_row - 1] &= without_ends;
  open.bits[first_enemy_row] &= without_ends;
  return open;
}

/// The tiles on which the whole of a footprint is open.
TileSet eroded(const TileSet& open, int side) {
  TileSet fits;
  for (int first = 0; first + side <= rows; ++first) {
    std::uint32_t in_all_rows = whole_row;
    for (int i = 0; i < side; ++i) in_all_rows &= open.bits[first + i];
    std::uint32_t corners = whole_row;
    for (int i = 0; i < side; ++i) corners &= in_all_rows >> i;
    fits.bits[first + side / 2] = corners << side / 2;
  }
  return fits;
}

}  // namespace

int TileSet::size() const {
  int count = 0;
  for (const std::uint32_t row : bits) count += std::popcount(row);
  return count;
}

std::optional<Tile> TileSet::nearest(Tile tile) const {
  if (contains(tile)) return tile;
  std::optional<Tile> found;
  std::int64_t least = never;
  const auto consider = [&](int column, int row) {
    const Vec apart{column - tile.column, row - tile.row};
    if (dot(apart, apart) >= least) return;
    least = dot(apart, apart);
    found = Tile{column, row};
  };
  for (int row = 0; row < rows; ++row) {
    const std::uint32_t left = bits[row] & span_of(0, tile.column);
    if (left != 0) consider(static_cast<int>(std::bit_width(left)) - 1, row);
    if (left != bits[row]) consider(std::countr_zero(bits[row] ^ left), row);
  }
  return found;
}

Obstacles::Obstacles(const Battle& battle, Seat seat) {
  for (const Tower which : {Tower::left, Tower::right}) {
    if (!battle.tower(enemy_of(seat), which).alive()) open_lane(which);
  }
  for (const Body& body : battle.bodies) {
    const bool burrows = body.motion == Motion::burrowing;
    if (!body.alive() || (burrows && body.seat != seat)) continue;  // where the rival's will come up is a secret
    add(*body.unit, seen_by(seat, burrows ? body.motion_goal : body.position));
  }
}

void Obstacles::add(const Unit& unit, Vec centre) {
  if (unit.is_troop()) return;
  const Vec half = Vec{unit.footprint - 1, unit.footprint - 1} * (tile_size / 2);
  const Tile first = Tile::at(centre - half);
  const Tile last = Tile::at(centre + half);
  TileSet& taken = unit.kind == Kind::tower ? towers_ : buildings_;
  for (int row = first.row; row <= last.row; ++row) taken.bits[row] |= span_of(first.column, last.column);
}

void Obstacles::open_lane(Tower fallen) {
  opened_ |= fallen == Tower::right ? span_of(0, columns / 2 - 1) : span_of(columns / 2, columns - 1);
}

TileSet Obstacles::legal_tiles(const Card& card) const {
  TileSet open;
  open.bits.fill(whole_row);
  if (card.place == Place::anywhere) return open;
  if (card.place == Place::own_ground) open = own_ground(opened_);
  for (int row = first_river_row; row < first_enemy_row; ++row) open.bits[row] &= bridges;
  if (card.is_spell()) return open;
  const bool avoids_buildings = card.place == Place::own_ground || card.footprint() > 0;
  for (int row = 0; row < rows; ++row)
    open.bits[row] &= ~(towers_.bits[row] | (avoids_buildings ? buildings_.bits[row] : 0));
  return card.footprint() > 1 ? eroded(open, card.footprint()) : open;
}

Vec point_of_play(Seat seat, const Card& card, Tile tile) {
  return seen_by(seat, stands_on_corner(card) ? Vec{tile.column, tile.row} * tile_size : tile.centre());
}

}  // namespace palestra::clash::ladder
