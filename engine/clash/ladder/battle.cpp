// The order of a tick, and the result.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

int weakest_tower(const Battle& battle, Seat seat) {
  int least = never;
  for (const Tower which : {Tower::left, Tower::right, Tower::king}) {
    if (const Body& tower = battle.tower(seat, which); tower.alive()) least = std::min(least, tower.hp);
  }
  return least;
}

void end_by_score(Battle& battle, int first, int second) {
  battle.over = true;
  if (first != second) battle.winner = first > second ? 0 : 1;
}

void settle_result(Battle& battle) {
  const Rules& rules = *battle.rules;
  const bool king_fell = !battle.tower(0, Tower::king).alive() || !battle.tower(1, Tower::king).alive();
  if (!king_fell && battle.tick < rules.regular_ticks) return;
  if (king_fell || battle.crowns(0) != battle.crowns(1)) {
    end_by_score(battle, battle.crowns(0), battle.crowns(1));
  } else if (battle.tick >= rules.regular_ticks + rules.overtime_ticks) {
    end_by_score(battle, weakest_tower(battle, 0), weakest_tower(battle, 1));
  }
}

}  // namespace

Battle::Battle(const Rules& rule_set) : rules(&rule_set) {
  for (const Seat seat : {0, 1}) {
    for (const Tower which : {Tower::left, Tower::right, Tower::king}) {
      const Unit& unit = which == Tower::king ? rules->set->king : rules->set->princess;
      add_body(*this, unit, seat, seen_by(seat, tower_centres[static_cast<int>(which)]), 0, 0);
    }
    bodies[tower_index(seat, Tower::king)].active_from = never;
  }
}

int Battle::crowns(Seat seat) const {
  const auto fallen = [&](Tower which) { return tower(enemy_of(seat), which).alive() ? 0 : 1; };
  return fallen(Tower::king) != 0 ? towers_per_seat : fallen(Tower::left) + fallen(Tower::right);
}

int Battle::count_bodies(Seat seat) const { return static_cast<int>(std::ranges::count(bodies, seat, &Body::seat)); }

void Battle::run(int ticks) {
  for (; ticks > 0 && !over; --ticks) {
    run_timers(*this);
    sort_south_to_north(*this);
    choose_targets(*this);
    act(*this);
    move_bodies(*this);
    if (!shots.empty()) fly_shots(*this);
    if (!effects.empty()) run_effects(*this);
    run_deaths(*this);
    ++tick;
    if (!arrivals.empty()) run_arrivals(*this);
    settle_result(*this);
  }
}

}  // namespace palestra::clash::ladder
