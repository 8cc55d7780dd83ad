#include "policies/bots/clash/bots.hpp"
#include "policies/bots/clash/tactics.hpp"

namespace palestra::clash {
namespace {

using enum Part;

/// Whether the enemies past the far bank have more HP than the defenders near their leader.
bool is_outmatched(const View& view, const Body& lead) {
  constexpr int near = 7 * tile_size;
  std::int64_t balance = 0;
  for (const Body& troop : view.battle.troops()) {
    if (troop.seat == enemy) {
      if (troop.position.y < north_edge) balance -= troop.hp;
    } else if (!is_giant(view, troop) && within(troop.position - lead.position, near)) {
      balance += troop.hp;
    }
  }
  return balance < 0;
}

std::optional<Move> defend(const View& view) {
  const Body* lead = leading_enemy(view, north_edge);
  if (lead == nullptr || !is_outmatched(view, *lead)) return std::nullopt;
  const auto slot = first_of(view, {mini_pekka, knight, musketeer, archers, skeletons});
  return slot ? aim(view, *slot, behind(lead->position, 4'000)) : Move::wait();
}

std::optional<Move> support(const View& view) {
  const Body* newest_giant = nullptr;
  for (const Body& troop : view.battle.troops()) {
    if (troop.seat == own && is_giant(view, troop)) newest_giant = &troop;
  }
  if (newest_giant == nullptr || newest_giant->position.y <= support_line) return std::nullopt;
  const auto slot = first_of(view, {musketeer, archers, mini_pekka, knight});
  return slot ? std::optional(aim(view, *slot, behind(newest_giant->position, 2'500))) : std::nullopt;
}

Move attack(const View& view) {
  const Vec tower = weak_tower(view).position;
  if (const auto slot = first_of(view, {giant, knight, archers, musketeer, skeletons, mini_pekka})) {
    return aim(view, *slot, Tile{Tile::at(tower).column, 8}.centre());
  }
  const auto slot = first_of(view, {fireball, arrows});
  return slot ? aim(view, *slot, tower) : Move::wait();
}

}  // namespace

Move Spammer::choose(const View& view, Random& /*random*/) {
  const auto slot = first_of(view, {giant, mini_pekka, musketeer, knight, archers, skeletons});
  return slot ? aim(view, *slot, Tile{9, 9}.centre()) : Move::wait();
}

Move Heuristic::choose(const View& view, Random& /*random*/) {
  if (const auto move = defend(view)) return *move;
  if (const auto move = support(view)) return *move;
  return holds_share(view, 9, 10) ? attack(view) : Move::wait();
}

}  // namespace palestra::clash
