#include "engine/clash/battle.hpp"

#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

void run_frame(Battle& battle, bool after_plays) {
  choose_targets(battle);
  walk(battle);
  push(battle);
  const bool struck = attack(battle);
  const bool shot = fly_shots(battle);
  if (struck || shot) remove_the_dead(battle);
  if (struck || shot || after_plays || battle.rules->king_wakes_on_crossing) wake_kings(battle);
  ++battle.frame;
  judge(battle);
}

/// In an empty arena only the clock moves, and it matters only in the last frame of a period.
void skip_empty_frames(Battle& battle, int end) {
  if (battle.over || !battle.troops().empty() || !battle.shots.empty()) return;
  const Rules& rules = *battle.rules;
  const int period_end = battle.frame < rules.regulation_frames ? rules.regulation_frames : rules.total_frames;
  battle.frame = std::min(end, period_end - 1);
}

BodyIndex with_seats_swapped(BodyIndex index) {
  if (index == nobody || index >= tower_count) return index;
  return static_cast<BodyIndex>((index + towers_per_side) % tower_count);
}

}  // namespace

Battle::Battle(const Rules& rule_set) : rules(&rule_set) {
  for (std::uint8_t seat = 0; seat < 2; ++seat) {
    for (const Tower which : {left_princess, right_princess, king}) {
      const Unit& unit = which == king ? rules->king_tower : rules->princess_tower;
      bodies.push_back({.position = seen_by(seat, rules->tower_centres[which]),
                        .unit = &unit,
                        .hp = unit.hp,
                        .active_from = which == king ? never : 0,
                        .target = nobody,
                        .seat = seat});
    }
  }
}

const Zone& Battle::zone(Seat seat, int card) const {
  if (rules->cards[card].spell) return rules->zones.for_spell();
  const auto own = towers_of(seat);
  return rules->zones.for_troop({.own_standing = {own[0].alive(), own[1].alive(), own[2].alive()},
                                 .left_pocket = !enemy_tower(seat, left_princess).alive(),
                                 .right_pocket = !enemy_tower(seat, right_princess).alive()});
}

void Battle::run(int frames) {
  remove_the_dead(*this);  // those that spells have just killed
  const int first = frame;
  const int end = first + frames;
  while (frame < end && !over) {
    run_frame(*this, frame == first);
    skip_empty_frames(*this, end);
  }
}

void Battle::turn_round() {
  std::swap_ranges(bodies.begin(), bodies.begin() + towers_per_side, bodies.begin() + towers_per_side);
  for (Body& body : bodies) {
    body.position = seen_by(1, body.position);
    body.seat = static_cast<std::uint8_t>(enemy_of(body.seat));
    body.target = with_seats_swapped(body.target);
    body.sighted = with_seats_swapped(body.sighted);
  }
  for (Shot& shot : shots) {
    shot.position = seen_by(1, shot.position);
    shot.target = with_seats_swapped(shot.target);
  }
  if (winner) winner = enemy_of(*winner);
}

}  // namespace palestra::clash
