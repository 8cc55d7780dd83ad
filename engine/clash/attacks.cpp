#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

void forget(Battle& battle, int dead) {
  battle.forget_sightings();
  for (Body& body : battle.bodies) {
    if (body.target == dead) body.target = nobody;
  }
  for (int index = battle.shots.size() - 1; index >= 0; --index) {
    if (battle.shots[index].target == dead) battle.shots.erase(index);
  }
}

void remove_troop(Battle& battle, int dead) {
  forget(battle, dead);
  battle.bodies.erase(dead);
  for (Body& body : battle.bodies) {
    if (body.target > dead) --body.target;
  }
  for (Shot& shot : battle.shots) {
    if (shot.target > dead) --shot.target;
  }
}

void fell_tower(Battle& battle, int dead) {
  forget(battle, dead);
  battle.bodies[dead].active_from = never;
  battle.bodies[dead].target = nobody;
}

}  // namespace

bool attack(Battle& battle) {
  bool hurt = false;
  for (Body& body : battle.bodies) {
    if (body.target == nobody || battle.frame < body.next_attack) continue;  // only an active body has a target
    Body& target = battle.bodies[body.target];
    if (!in_range(body, target)) continue;
    body.next_attack = battle.frame + body.unit->hit_frames;
    if (body.unit->ranged()) {
      battle.shots.push_back({body.position, body.unit, body.target});
    } else {
      target.hurt(body.unit->damage);
      hurt = true;
    }
  }
  return hurt;
}

bool fly_shots(Battle& battle) {
  bool hurt = false;
  for (int index = battle.shots.size() - 1; index >= 0; --index) {
    Shot& shot = battle.shots[index];
    Body& target = battle.bodies[shot.target];
    const Vec to_go = target.position - shot.position;
    if (within(to_go, shot.source->shot_step)) {
      target.hurt(shot.source->damage);
      hurt = true;
      battle.shots.erase(index);
    } else {
      shot.position += scale(to_go, shot.source->shot_step);
    }
  }
  return hurt;
}

void remove_the_dead(Battle& battle) {
  for (int index = battle.bodies.size() - 1; index >= tower_count; --index) {
    if (!battle.bodies[index].alive()) remove_troop(battle, index);
  }
  for (int index = 0; index < tower_count; ++index) {
    const Body& tower = battle.bodies[index];
    // A king may fall in his sleep, which leaves no sign of whether he has been seen to. It is the last frame anyway.
    const bool newly_fallen = !tower.alive() && (tower.active_from != never || tower.unit == &battle.rules->king_tower);
    if (newly_fallen) fell_tower(battle, index);
  }
}

}  // namespace palestra::clash
