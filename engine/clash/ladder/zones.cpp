// Lasting circles that pulse damage, slow, hasten, pull or raise bodies.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

void pull(Body& troop, const Zone& zone, Vec centre) {
  troop.pull += step_along(centre - troop.position, troop.unit->speed * zone.pull / full_rate);
}

void affect_those_inside(Battle& battle, const Effect& effect, const Zone& zone) {
  for (Body& body : battle.bodies) {
    if (body.layer == 0 || !touches(body, effect.position, zone.radius)) continue;
    if (body.seat == effect.seat) {
      speed_up(body, zone.haste, battle.tick);
    } else if ((body.layer & zone.hit.reaches) != 0) {
      slow_down(body, zone.slow, battle.tick);
      if (zone.pull > 0 && body.unit->is_troop()) pull(body, zone, effect.position);
    }
  }
}

}  // namespace

void add_zone(Battle& battle, const Zone& zone, Seat seat, Vec centre, int from) {
  add_effect(battle, {&zone, seat, from + zone.delay, centre});
  add_arrivals(battle, zone.raises, seat, centre, from, spawn_grace);
}

bool advance(Battle& battle, Effect& effect, const Zone& zone, int age) {
  if (age < zone.ticks) affect_those_inside(battle, effect, zone);
  const int last_pulse = zone.pulses == 0 ? -1 : zone.first + (zone.pulses - 1) * zone.every;
  if (age >= zone.first && age <= last_pulse && (age - zone.first) % zone.every == 0) {
    hit_area(battle, effect.seat, zone.hit, effect.position, zone.radius);
  }
  return age < std::max(zone.ticks - 1, last_pulse);
}

}  // namespace palestra::clash::ladder
