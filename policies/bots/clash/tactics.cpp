#include "policies/bots/clash/tactics.hpp"

namespace palestra::clash {

Part part_of(const Card& card) {
  const bool dear = card.cost >= 4;
  if (card.spell) return dear ? Part::fireball : Part::arrows;
  if (card.unit.targets == Targets::buildings) return Part::giant;
  if (card.unit.ranged()) return dear ? Part::musketeer : Part::archers;
  if (dear) return Part::mini_pekka;
  return card.cost == 3 ? Part::knight : Part::skeletons;
}

bool is_giant(const View& view, const Body& troop) {
  return part_of(view.rules().cards[troop.unit->card]) == Part::giant;
}

std::optional<int> first_of(const View& view, std::initializer_list<Part> parts) {
  for (const Part part : parts) {
    std::optional<int> best;
    for (int slot = 0; slot < hand_size; ++slot) {
      if (!view.can_afford(slot) || part_of(view.card_in(slot)) != part) continue;
      if (!best || view.card_in(slot).cost > view.card_in(*best).cost) best = slot;
    }
    if (best) return best;
  }
  return std::nullopt;
}

Move aim(const View& view, int slot, Vec point) {
  constexpr int back_row = 1;
  constexpr int front_row = 14;
  const Tile wanted = Tile::at(point);
  if (view.card_in(slot).spell) return Move::play(slot, wanted);
  const Zone& zone = view.zone(slot);
  for (const int direction : {-1, 1}) {
    Tile tile{wanted.column, std::clamp(wanted.row, back_row, front_row)};
    for (; tile.row >= back_row && tile.row <= front_row; tile.row += direction) {
      if (zone.allows[tile.index()] != 0) return Move::play(slot, tile);
    }
  }
  return Move::wait();
}

const Body& weak_tower(const View& view) {
  const Body& left = view.battle.enemy_tower(own, left_princess);
  const Body& right = view.battle.enemy_tower(own, right_princess);
  if (left.alive() && (!right.alive() || left.hp <= right.hp)) return left;
  return right.alive() ? right : view.battle.enemy_tower(own, king);
}

const Body* leading_enemy(const View& view, int limit_y) {
  const Body* lead = nullptr;
  for (const Body& troop : view.battle.troops()) {
    if (troop.seat == enemy && troop.position.y < (lead != nullptr ? lead->position.y : limit_y)) lead = &troop;
  }
  return lead;
}

}  // namespace palestra::clash
