// Decay, and the layers: flight, river jumps, hiding and stealth.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

void decay(Body& body, int tick) {
  const std::int64_t full = body.unit->hp;
  const int age = tick - body.active_from;
  body.hp -= static_cast<int>(full * (age + 1) / body.unit->life - full * age / body.unit->life);
}

/// A stun keeps a risen building up.
bool has_sunk(Body& body, int tick) {
  if (tick < body.stunned_until && tick <= body.shown_until) body.shown_until = tick + 1;
  return tick >= body.shown_until;
}

Layers layer_of(Body& body, int tick) {
  const Unit& unit = *body.unit;
  if (body.motion == Motion::burrowing) return 0;
  if (unit.hides && has_sunk(body, tick)) return layer::hidden;
  if (unit.kind == Kind::ground)
    return unit.river_jump_speed > 0 && in_water(body.position) ? layer::air : layer::ground;
  if (unit.kind == Kind::air) return tick < body.grounded_until ? layer::ground : layer::air;
  return layer::structure;
}

bool is_unseen(const Body& body, int tick) {
  return tick < body.targetable_from || (body.unit->stealthy && tick >= body.shown_until);
}

}  // namespace

void run_timers(Battle& battle) {
  const int tick = battle.tick;
  for (Body& body : battle.bodies) {
    body.doomed = body.incoming >= body.hp && body.shield == 0;
    body.incoming = 0;
    if (body.unit->kind == Kind::tower) continue;
    if (body.unit->life > 0 && tick >= body.active_from) decay(body, tick);
    body.layer = layer_of(body, tick);
    body.targetable = is_unseen(body, tick) ? 0 : body.layer;
    if (body.motion == Motion::dashing && body.unit->dash->invulnerable) body.layer = 0;
  }
}

}  // namespace palestra::clash::ladder
