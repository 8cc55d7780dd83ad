// Wind-ups and attacks, with charges, heating beams, twin bolts, recoil and one-shot attackers.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

bool is_charging(const Body& body) { return body.unit->charge && body.run_up >= body.unit->charge->run_up; }

int beam_damage(const Body& body) {
  const Heat& heat = *body.unit->heat;
  int damage = body.unit->hit.damage;
  for (std::size_t i = 0; i < heat.after.size() && body.heat >= heat.after[i] * full_rate; ++i) damage = heat.damage[i];
  return damage;
}

/// The damage of the attack, if it is due.
std::optional<int> wind_up(Body& body, int tick) {
  const Unit& unit = *body.unit;
  const int rate = act_rate(body, tick);
  const bool charged = is_charging(body);
  body.run_up = 0;
  body.reload = charged ? 0 : body.reload - rate;
  if (unit.heat) body.heat += rate;
  if (unit.hides) body.shown_until = tick + 2;
  if (body.reload > 0) return std::nullopt;
  body.reload = std::max(body.reload + unit.hit_clock, 1);
  body.last_hit = tick;
  if (unit.stealthy && unit.shown_for > 0) body.shown_until = tick + 1 + unit.shown_for;
  if (charged) return unit.charge->damage;
  return unit.heat ? beam_damage(body) : unit.hit.damage;
}

/// Out of range, a body gets ready for all of its next attack but the wind-up.
void load(Body& body, int tick) {
  body.reload = std::max(body.reload - act_rate(body, tick), body.unit->first_hit_clock);
}

void start_bursting(Body& body) {
  body.motion = Motion::bursting;
  body.motion_ticks = body.unit->bursts_after;
  body.engaged = false;
}

void continue_motion(const Battle& battle, Body& body, BodyIndex index, Attacks& attacks) {
  switch (body.motion) {
    case Motion::burrowing: continue_burrowing(body); break;
    case Motion::knocked_back:
      if (battle.tick >= std::max(body.active_from, body.stunned_until)) load(body, battle.tick);
      continue_knockback(body);
      break;
    case Motion::bursting:
      if (--body.motion_ticks <= 0) body.hp = 0;
      break;
    default:
      if (continue_dash(battle, body)) attacks.push_back({index, body.target, 0, true});
  }
}

void decide(Battle& battle, BodyIndex index, Attacks& attacks) {
  Body& body = battle.bodies[index];
  const int tick = battle.tick;
  body.step = {};
  const bool awake = tick >= std::max(body.active_from, body.stunned_until);
  // A wave arrives as a tick ends, so a spawner's clock starts in the last tick of its deploying.
  if (body.unit->brood && tick >= std::max(body.active_from - 1, body.stunned_until)) run_brood(battle, body);
  if (body.motion != Motion::none) {
    continue_motion(battle, body, index, attacks);
  } else if (awake && body.engaged) {
    const std::optional<int> damage = wind_up(body, tick);
    if (!damage) return;
    attacks.push_back({index, body.target, *damage, false});
    if (body.unit->one_shot && body.unit->bursts_after > 0) start_bursting(body);
  } else if (awake) {
    load(body, tick);
    if (body.target == nobody || body.unit->speed == 0 || tick < body.paused_until) return;
    if (!body.unit->dash || !start_dash(battle, body)) plan_walk(battle, body);
  }
}

void attack_one(Battle& battle, const Body& body, BodyIndex target, int damage) {
  const Unit& unit = *body.unit;
  if (unit.shot_speed > 0) return launch(battle, body, target, damage);
  const bool around_self = unit.splash && unit.splash->around_self;
  land(battle, unit, body.seat, target, around_self ? body.position : battle.bodies[target].position, damage);
}

void make_attack(Battle& battle, const Attack& attack) {
  Body& body = battle.bodies[attack.attacker];
  const Unit& unit = *body.unit;
  if (attack.ends_dash) return land_dash(battle, body, attack.target);
  attack_one(battle, body, attack.target, attack.damage);
  if (unit.bolts > 1) {
    const BodyIndex second = next_in_range(battle, body, attack.target);
    attack_one(battle, body, second == nobody ? attack.target : second, attack.damage);
  }
}

void spend_attacker(Battle& battle, const Attack& attack) {
  Body& body = battle.bodies[attack.attacker];
  const Unit& unit = *body.unit;
  if (unit.one_shot && body.motion != Motion::bursting) body.hp = 0;
  if (unit.recoil > 0 && unit.is_troop() && !attack.ends_dash) {
    knock_back(body, -direction_of(battle.bodies[attack.target].position - body.position, body.seat), unit.recoil);
  }
}

}  // namespace

void act(Battle& battle) {
  Attacks attacks;
  for (BodyIndex index = 0; index < battle.bodies.size(); ++index) decide(battle, index, attacks);
  for (const Attack& attack : attacks) make_attack(battle, attack);
  for (const Attack& attack : attacks) spend_attacker(battle, attack);
}

}  // namespace palestra::clash::ladder
