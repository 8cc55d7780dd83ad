#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

/// Finds the enemy with the smallest gap, of those in a body's sight. The first one offered wins a tie.
class Lookout {
 public:
  explicit Lookout(const Body& body) : position_(body.position), reach_(body.unit->sight + body.unit->radius) {}

  void offer(const Body& enemy, int index) {
    const Vec offset = enemy.position - position_;
    margin_ = std::min(margin_, at_least(offset) - reach_ - enemy.unit->radius - 1);
    if (!within(offset, reach_ + enemy.unit->radius)) return;
    const int to_its_edge = length(offset) - enemy.unit->radius;
    if (to_its_edge >= to_nearest_edge_) return;
    to_nearest_edge_ = to_its_edge;
    nearest_ = static_cast<BodyIndex>(index);
  }

  void offer_towers(const Battle& battle, Seat owner) {
    for (int index = tower_index(owner, left_princess); index <= tower_index(owner, king); ++index) {
      if (battle.bodies[index].alive()) offer(battle.bodies[index], index);
    }
  }

  void offer_troops(const Battle& battle, Seat owner) {
    for (int index = tower_count; index < battle.bodies.size(); ++index) {
      if (battle.bodies[index].seat == owner) offer(battle.bodies[index], index);
    }
  }

  BodyIndex nearest() const { return nearest_; }

  /// How far the body and an enemy can each move with nothing coming into sight; not positive if something is.
  int safe_travel() const { return margin_ / 2; }

 private:
  Vec position_;
  int reach_;
  int margin_ = std::numeric_limits<int>::max();
  int to_nearest_edge_ = std::numeric_limits<int>::max();
  BodyIndex nearest_ = nobody;
};

bool needs_a_target(const Battle& battle, const Body& body) {
  return battle.is_active(body) && (body.target == nobody || !in_range(body, battle.bodies[body.target]));
}

/// With nothing in sight a troop makes for the princess on its half of the arena, and after her the king.
BodyIndex tower_down_the_lane(const Battle& battle, const Body& troop) {
  const Tower princess = seen_by(troop.seat, troop.position).x < middle_x ? left_princess : right_princess;
  for (const Tower tower : {princess, king}) {
    if (battle.enemy_tower(troop.seat, tower).alive()) return enemy_tower_index(troop.seat, tower);
  }
  return nobody;
}

BodyIndex nearest_in_sight(const Battle& battle, Body& body) {
  if (battle.odometer < body.sees_nothing_until) return nobody;
  Lookout lookout(body);
  if (!body.unit->is_tower()) lookout.offer_towers(battle, enemy_of(body.seat));
  if (body.unit->targets != Targets::buildings) lookout.offer_troops(battle, enemy_of(body.seat));
  body.sees_nothing_until = battle.odometer + lookout.safe_travel();
  return lookout.nearest();
}

}  // namespace

void choose_targets(Battle& battle) {
  for (Body& tower : battle.towers()) {
    if (needs_a_target(battle, tower)) tower.target = nearest_in_sight(battle, tower);
  }
  for (Body& troop : battle.troops()) {
    if (!needs_a_target(battle, troop)) continue;
    const BodyIndex seen = nearest_in_sight(battle, troop);
    troop.target = seen != nobody ? seen : tower_down_the_lane(battle, troop);
  }
}

}  // namespace palestra::clash
