// Shots in flight, and what an attack does where it lands.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int tower_muzzle = 300;  ///< From its centre. Other shots set out from the shooter's edge.
constexpr int doom_ticks = 12;     ///< A shot that is due within this time counts as sure to hit.

/// To an area a tower can be smaller than its circle, so a splash around the attacker could fall short of one in range.
void land_splash(Battle& battle, const Splash& splash, const Hit& hit, Seat seat, BodyIndex target, Vec centre) {
  hit_area(battle, seat, hit, centre, splash.radius);
  if (!splash.around_self || target == nobody || target >= tower_count) return;
  Body& tower = battle.bodies[target];
  if (is_exposed(tower, seat, hit.reaches) && !touches(tower, centre, splash.radius))
    hit_body(battle, tower, hit, centre);
}

void arrive(Battle& battle, const Shot& shot, Vec way) {
  const Unit& source = *shot.source;
  if (source.pierce) return add_piercing_shots(battle, *source.pierce, shot.seat, shot.goal, way);
  land(battle, source, shot.seat, shot.target, shot.goal, shot.damage);
}

bool fly(Battle& battle, Shot& shot) {
  const Unit& source = *shot.source;
  const bool follows = shot.target != nobody && source.shot_follows;
  if (follows) shot.goal = battle.bodies[shot.target].position;
  const Vec way = shot.goal - shot.position;
  int distance = length(way);
  if (shot.launched != battle.tick) {
    if (distance <= source.shot_speed) {
      arrive(battle, shot, way);
      return false;
    }
    shot.position += rescale(way, distance, source.shot_speed);
    distance -= source.shot_speed;
  }
  if (follows && distance <= doom_ticks * source.shot_speed) {
    Body& target = battle.bodies[shot.target];
    target.incoming += shot.damage == source.hit.damage ? damage_to(source.hit, *target.unit) : shot.damage;
  }
  return true;
}

}  // namespace

void launch(Battle& battle, const Body& shooter, BodyIndex target, int damage) {
  const Unit& unit = *shooter.unit;
  const Vec goal = battle.bodies[target].position;
  const Vec aim = goal - shooter.position;
  const Vec muzzle = shooter.position + step_along(aim, unit.kind == Kind::tower ? tower_muzzle : unit.radius);
  if (unit.pierce && !unit.pierce->opens_at_impact) {
    return add_piercing_shots(battle, *unit.pierce, shooter.seat, muzzle, aim);
  }
  add_within_limit(battle, battle.shots, Shot{&unit, muzzle, goal, target, damage, battle.tick, shooter.seat});
}

void land(Battle& battle, const Unit& source, Seat seat, BodyIndex target, Vec point, int damage) {
  const Hit hit = with_damage(source.hit, damage);
  if (source.splash) return land_splash(battle, *source.splash, hit, seat, target, point);
  if (target == nobody) return;
  Body& victim = battle.bodies[target];
  if (!is_exposed(victim, seat, hit.reaches) || !touches(victim, point, 0)) return;
  hit_body(battle, victim, hit, point);
  if (source.chain) victim.marks |= add_marking_effect(battle, {&*source.chain, seat, battle.tick, point, {}, target});
}

void fly_shots(Battle& battle) {
  battle.shots.keep_if([&](Shot& shot) { return fly(battle, shot); });
}

}  // namespace palestra::clash::ladder
