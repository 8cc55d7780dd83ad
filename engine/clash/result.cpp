#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

bool is_invaded(const Battle& battle, Seat seat) {
  return std::ranges::any_of(battle.troops(), [&](const Body& troop) {
    return troop.seat != seat && band_of(troop.position) == home_bank(seat);
  });
}

int weakest_standing_tower(const Battle& battle, Seat seat) {
  int least = std::numeric_limits<int>::max();
  for (const Body& tower : battle.towers_of(seat)) {
    if (tower.alive()) least = std::min(least, tower.hp);
  }
  return least;
}

/// The higher figure wins, and equal ones draw.
void decide(Battle& battle, int for_seat_0, int for_seat_1) {
  battle.over = true;
  if (for_seat_0 != for_seat_1) battle.winner = for_seat_0 > for_seat_1 ? 0 : 1;
}

}  // namespace

int Battle::crowns(Seat seat) const {
  if (!enemy_tower(seat, king).alive()) return towers_per_side;
  return static_cast<int>(std::ranges::count(towers_of(enemy_of(seat)), false, &Body::alive));
}

void wake_kings(Battle& battle) {
  for (const Seat seat : {0, 1}) {
    Body& sleeper = battle.bodies[tower_index(seat, king)];
    if (sleeper.active_from != never || !sleeper.alive()) continue;
    if (sleeper.hp < sleeper.unit->hp || !battle.tower(seat, left_princess).alive() ||
        !battle.tower(seat, right_princess).alive() ||
        (battle.rules->king_wakes_on_crossing && is_invaded(battle, seat))) {
      sleeper.active_from = 0;
    }
  }
}

void judge(Battle& battle) {
  const bool king_fallen = !battle.tower(0, king).alive() || !battle.tower(1, king).alive();
  if (king_fallen || (battle.frame >= battle.rules->regulation_frames && battle.crowns(0) != battle.crowns(1))) {
    decide(battle, battle.crowns(0), battle.crowns(1));
  } else if (battle.frame >= battle.rules->total_frames) {
    decide(battle, weakest_standing_tower(battle, 0), weakest_standing_tower(battle, 1));
  }
}

}  // namespace palestra::clash
