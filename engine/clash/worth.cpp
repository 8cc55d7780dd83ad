#include "engine/clash/worth.hpp"

namespace palestra::clash {
namespace {

double tower_worth(const Rules& rules, const Body& tower) {
  const double hp_per_elixir = tower.unit == &rules.king_tower ? 250 : 150;
  return tower.alive() ? 4 + tower.hp / hp_per_elixir : 0;
}

double troop_worth(const Rules& rules, const Body& troop) {
  const Card& card = rules.cards[troop.unit->card];
  return card.cost / static_cast<double>(card.formation.size()) * (0.3 + 0.7 * troop.hp / troop.unit->hp);
}

}  // namespace

double material_lead(const Battle& battle, Seat seat) {
  std::array<double, 2> worth{};  // summed by seat, so that one seat's lead is exactly the other's deficit
  for (const Body& tower : battle.towers()) worth[tower.seat] += tower_worth(*battle.rules, tower);
  for (const Body& troop : battle.troops()) worth[troop.seat] += troop_worth(*battle.rules, troop);
  return worth[seat] - worth[enemy_of(seat)];
}

}  // namespace palestra::clash
