// Effects that pick their victims: ranked strikes and chains.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

bool is_in_reach(const Body& body, const Effect& effect, const Strikes& strikes) {
  return is_exposed(body, effect.seat, strikes.hit.reaches) && body.alive() &&
         touches(body, effect.position, strikes.radius);
}

void strike(Battle& battle, const Effect& effect, const Strikes& strikes, BodyIndex index, const Hit& hit) {
  Body& victim = battle.bodies[index];
  victim.marks |= effect.mark;
  hit_body(battle, victim, hit, effect.position);
  if (strikes.grounds_fliers) victim.grounded_until = victim.stunned_until;
  for (const int delay : strikes.hurts_after) {
    add_effect(battle, {&strikes.late_hit, effect.seat, battle.tick + delay, effect.position, {}, index});
  }
}

const Hit& hit_for_crowd(const Battle& battle, const Effect& effect, const Strikes& strikes) {
  const auto crowd =
      std::ranges::count_if(battle.bodies, [&](const Body& body) { return is_in_reach(body, effect, strikes); });
  for (const Strikes::Tier& tier : strikes.by_crowd) {
    if (crowd <= tier.up_to) return tier.hit;
  }
  return strikes.hit;
}

void strike_once(Battle& battle, const Effect& effect, const Strikes& strikes) {
  const Hit& hit = hit_for_crowd(battle, effect, strikes);
  BodyIndex strongest = nobody;
  int most = 0;
  for (BodyIndex index = 0; index < battle.bodies.size(); ++index) {
    const Body& body = battle.bodies[index];
    if (!is_in_reach(body, effect, strikes)) continue;
    const int strength = body.hp + (strikes.pick == Strikes::Pick::most_hp_with_shield ? body.shield : 0);
    if (strikes.pick == Strikes::Pick::everyone) {
      strike(battle, effect, strikes, index, hit);
    } else if ((body.marks & effect.mark) == 0 && strength > most) {
      most = strength;
      strongest = index;
    }
  }
  if (strongest != nobody) strike(battle, effect, strikes, strongest, hit);
}

BodyIndex next_in_chain(const Battle& battle, const Effect& effect, const Chain& chain) {
  BodyIndex found = nobody;
  int nearest = chain.reach * chain.reach + 1;
  for (BodyIndex index = 0; index < battle.bodies.size(); ++index) {
    const Body& body = battle.bodies[index];
    if (!is_exposed(body, effect.seat, body.targetable & layer::all) || (body.marks & effect.mark) != 0) continue;
    const int distance = squared(body.position - effect.position);
    if (distance >= nearest || !body.alive()) continue;
    nearest = distance;
    found = index;
  }
  return found;
}

}  // namespace

bool advance(Battle& battle, Effect& effect, const Strikes& strikes, int age) {
  for (const int time : strikes.times) {
    if (time == age) strike_once(battle, effect, strikes);
  }
  return age < strikes.times.back();
}

bool advance(Battle& battle, Effect& effect, const Chain& chain, int age) {
  if (effect.target != nobody) effect.position = battle.bodies[effect.target].position;
  if (age > 0 && age % chain.hop == 0) {
    effect.target = next_in_chain(battle, effect, chain);
    if (effect.target == nobody) return false;
    Body& victim = battle.bodies[effect.target];
    victim.marks |= effect.mark;
    hit_body(battle, victim, chain.hit, effect.position);
    effect.position = victim.position;
  }
  return age < (chain.victims - 1) * chain.hop;
}

}  // namespace palestra::clash::ladder
