#include "engine/clash/ladder/game/sight.hpp"

#include <bit>

namespace palestra::clash::ladder {
namespace {

/// The rival's units count double. With none about, the weaker enemy princess decides.
bool leans_right(const View& view) {
  float lean = 0;
  for (const SeenBody& body : view.units()) {
    const float weight = view.rules->traits.of(*body.unit).worth * (body.side == enemy ? 2.0F : 1.0F);
    lean += body.position.x > middle_x ? weight : -weight;
  }
  return lean != 0 ? lean > 0 : view.tower(enemy, Tower::left).hp < view.tower(enemy, Tower::right).hp;
}

void mirror(View& view) {
  for (SeenBody& body : view.bodies) {
    body.position.x = arena_size.x - body.position.x;
    body.step.x = -body.step.x;
    if (body.target != nobody && body.target < tower_count &&
        body.target % towers_per_seat != static_cast<int>(Tower::king)) {
      body.target += body.target % towers_per_seat == static_cast<int>(Tower::left) ? 1 : -1;
    }
  }
  for (const Seat side : {own, enemy}) {
    std::swap(view.bodies[tower_index(side, Tower::left)], view.bodies[tower_index(side, Tower::right)]);
    for (Play& play : view.plays[side]) play.point.x = arena_size.x - play.point.x;
  }
  for (Tap& tap : view.taps) tap.tile.column = columns - 1 - tap.tile.column;
}

}  // namespace

Sight::Sight(const View& given)
    : view(given.detection ? detect(given, *given.detection) : given), mirrored(leans_right(view)) {
  if (mirrored) mirror(view);
}

Tile Sight::turned(Tile tile, const Card& card) const {
  return mirrored ? Tile{columns - (stands_on_corner(card) ? 0 : 1) - tile.column, tile.row} : tile;
}

TileSet Sight::turned(const TileSet& set, const Card& card) const {
  if (!mirrored) return set;
  const int last = turned(Tile{}, card).column;
  TileSet other;
  for (int row = 0; row < rows; ++row) {
    for (std::uint32_t left = set.bits[row]; left != 0; left &= left - 1) {
      other.bits[row] |= 1U << (last - std::countr_zero(left));
    }
  }
  return other;
}

std::optional<int> slot_of(const View& view, Role role) {
  const auto rank = [&](int slot) { return std::tuple(!view.ready[slot], view.card_in(slot).cost, view.hand[slot]); };
  std::optional<int> found;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (view.hand[slot] != no_card && role_in(view, slot) == role && (!found || rank(slot) < rank(*found)))
      found = slot;
  }
  return found;
}

}  // namespace palestra::clash::ladder
