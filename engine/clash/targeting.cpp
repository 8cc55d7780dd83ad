#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

/// Finds the enemy with the smallest gap, of those in a body's sight. The first one offered wins a tie.
class Lookout {
 public:
  explicit Lookout(const Body& body) : position_(body.position), reach_(body.unit->sight + body.unit->radius) {}

  void offer(const Body& enemy, int index) {
    const Vec offset = enemy.position - position_;
    const bool in_sight = within(offset, reach_ + enemy.unit->radius);
    const int to_its_edge =
        in_sight ? length(offset) - enemy.unit->radius : std::max(reach_ + 1, at_least(offset) - enemy.unit->radius);
    to_second_edge_ = std::min(to_second_edge_, std::max(to_its_edge, to_nearest_edge_));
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

  BodyIndex nearest() const { return to_nearest_edge_ <= reach_ ? nearest_ : nobody; }

  /// How far the body and its enemies can each move with `nearest` staying the same. Lengths are rounded, hence the 1.
  int safe_travel() const {
    if (to_nearest_edge_ > reach_) return (to_nearest_edge_ - reach_ - 1) / 2;
    return std::min((reach_ - to_nearest_edge_) / 2, (to_second_edge_ - to_nearest_edge_ - 1) / 4);
  }

 private:
  static constexpr int far_away = std::numeric_limits<int>::max() / 2;

  Vec position_;
  int reach_;
  // Exact for an enemy in sight, and a lower bound for the others.
  int to_nearest_edge_ = far_away;
  int to_second_edge_ = far_away;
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

void look_round(const Battle& battle, Body& body) {
  Lookout lookout(body);
  if (!body.unit->is_tower()) lookout.offer_towers(battle, enemy_of(body.seat));
  if (body.unit->targets != Targets::buildings) lookout.offer_troops(battle, enemy_of(body.seat));
  body.sighted = lookout.nearest();
  body.sighted_until = battle.odometer + lookout.safe_travel();
}

inline BodyIndex nearest_in_sight(const Battle& battle, Body& body) {
  if (battle.odometer >= body.sighted_until) look_round(battle, body);
  return body.sighted;
}

}  // namespace

void choose_targets(Battle& battle) {
  for (Body& tower : battle.towers()) {
    if (needs_a_target(battle, tower)) tower.target = nearest_in_sight(battle, tower);
  }
  for (Body& troop : battle.troops()) {
    troop.must_walk = false;
    if (!needs_a_target(battle, troop)) continue;
    const BodyIndex out_of_range = troop.target;
    const BodyIndex seen = nearest_in_sight(battle, troop);
    troop.target = seen != nobody ? seen : tower_down_the_lane(battle, troop);
    troop.must_walk =
        troop.target != nobody && (troop.target == out_of_range || !in_range(troop, battle.bodies[troop.target]));
  }
}

}  // namespace palestra::clash
