#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

/// Finds the enemy with the smallest gap, of those in a body's sight. The first one offered wins a tie.
class Lookout {
 public:
  explicit Lookout(const Body& body) : position_(body.position), reach_(body.unit->sight + body.unit->radius) {}

  void offer(const Body& enemy, int index) {
    const Vec offset = enemy.position - position_;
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

 private:
  Vec position_;
  int reach_;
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

}  // namespace

void choose_targets(Battle& battle) {
  for (Body& tower : battle.towers()) {
    if (!needs_a_target(battle, tower)) continue;
    Lookout lookout(tower);
    lookout.offer_troops(battle, enemy_of(tower.seat));
    tower.target = lookout.nearest();
  }
  for (Body& troop : battle.troops()) {
    if (!needs_a_target(battle, troop)) continue;
    Lookout lookout(troop);
    lookout.offer_towers(battle, enemy_of(troop.seat));
    if (troop.unit->targets != Targets::buildings) lookout.offer_troops(battle, enemy_of(troop.seat));
    troop.target = lookout.nearest() != nobody ? lookout.nearest() : tower_down_the_lane(battle, troop);
  }
}

}  // namespace palestra::clash
