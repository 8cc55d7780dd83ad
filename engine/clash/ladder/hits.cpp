// What a hit does to its victim: damage, shields, stuns, slows and knockback.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int knockback_braking = 25;  ///< The speed that a slide loses in each tick.

void take_damage(Body& body, int damage) {
  int& first = body.shield > 0 ? body.shield : body.hp;
  first = std::max(0, first - damage);
}

/// Ends what a stun and knockback both end. The body picks its target afresh.
void interrupt(Body& body) {
  body.engaged = false;
  body.run_up = 0;
  if (body.motion == Motion::waiting_to_dash) body.motion = Motion::none;
}

void stun(Body& body, int until) {
  body.stunned_until = std::max(body.stunned_until, until);
  interrupt(body);
  if (body.unit->starts_unloaded) body.reload = body.unit->hit_clock;
}

/// The strongest factor applies, and one as strong renews its time.
void impose(Body& body, Factor& factor, int percent, int tick, int until) {
  if (percent == full_rate) return;
  const int surplus = std::abs(percent - full_rate) - std::abs(factor.percent - full_rate);
  if (surplus > 0 || factor.until <= tick) {
    factor = {percent, until};
  } else if (surplus == 0) {
    factor.until = std::max(factor.until, until);
  }
  body.paced_until = std::max(body.paced_until, until);
}

}  // namespace

Hit with_damage(Hit hit, int damage) {
  if (damage == hit.damage) return hit;
  for (int* other : {&hit.tower_damage, &hit.building_damage}) {
    const std::int64_t scaled = hit.damage == 0 ? damage : std::int64_t{*other} * damage / hit.damage;
    *other = static_cast<int>(std::min<std::int64_t>(scaled, never));
  }
  hit.damage = damage;
  return hit;
}

int damage_to(const Hit& hit, const Unit& victim) {
  if (victim.is_troop()) return hit.damage;
  return victim.kind == Kind::tower ? hit.tower_damage : hit.building_damage;
}

void hit_body(const Battle& battle, Body& victim, const Hit& hit, Vec origin) {
  const Unit& unit = *victim.unit;
  take_damage(victim, damage_to(hit, unit));
  if (hit.stun > 0) stun(victim, battle.tick + 1 + hit.stun);
  if (hit.slow.ticks > 0) slow_down(victim, hit.slow, battle.tick);
  if (hit.knockback > 0 && unit.is_troop() && (hit.moves_all || !unit.resists_knockback)) {
    knock_back(victim, direction_of(victim.position - origin, enemy_of(victim.seat)), hit.knockback);
  }
}

void hit_area(Battle& battle, Seat attacker, const Hit& hit, Vec centre, int radius) {
  for (Body& body : battle.bodies) {
    if (is_exposed(body, attacker, hit.reaches) && touches(body, centre, radius)) hit_body(battle, body, hit, centre);
  }
}

void knock_back(Body& body, Vec direction, int distance) {
  if (body.motion == Motion::dashing || body.motion == Motion::bursting) return;
  interrupt(body);
  body.motion = Motion::knocked_back;
  body.motion_goal = direction;
  // The least speed that would cover the distance. The slide brakes before its first move, and so falls a little short.
  body.motion_ticks = 0;
  while (distance > 0) distance -= ++body.motion_ticks * knockback_braking;
}

void continue_knockback(Body& body) {
  body.step = along(body.motion_goal, --body.motion_ticks * knockback_braking);
  if (body.motion_ticks == 0) body.motion = Motion::none;
}

void slow_down(Body& body, const Pace& pace, int tick) {
  impose(body, body.move_slow, pace.move, tick, tick + 1 + std::max(pace.ticks, 1));
  impose(body, body.act_slow, pace.act, tick, tick + 1 + std::max(pace.ticks, 1));
}

void speed_up(Body& body, const Pace& pace, int tick) {
  impose(body, body.move_haste, pace.move, tick, tick + 1 + std::max(pace.ticks, 1));
  impose(body, body.act_haste, pace.act, tick, tick + 1 + std::max(pace.ticks, 1));
}

}  // namespace palestra::clash::ladder
