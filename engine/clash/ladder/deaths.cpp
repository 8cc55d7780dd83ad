// Deaths with their blasts, zones and spawns, fallen towers, and the waking of kings.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

void wake_king(Battle& battle, Seat seat) {
  Body& king = battle.bodies[tower_index(seat, Tower::king)];
  if (king.active_from != never || !king.alive()) return;
  if (king.hp < king.unit->hp || !battle.tower(seat, Tower::left).alive() ||
      !battle.tower(seat, Tower::right).alive()) {
    king.active_from = battle.tick + 1 + battle.rules->set->king_wakes_after;
  }
}

void die(Battle& battle, Body& body) {
  const Unit& unit = *body.unit;
  if (unit.death_blast) add_blast(battle, *unit.death_blast, body.seat, body.position, battle.tick + 1);
  if (unit.death_zone) add_zone(battle, *unit.death_zone, body.seat, body.position, battle.tick + 1);
  add_arrivals(battle, unit.leaves_behind, body.seat, body.position, battle.tick, spawn_grace);
  body.layer = body.targetable = 0;
  body.active_from = never;
  body.engaged = false;
  body.target = nobody;
}

void remove_dead(Battle& battle) {
  std::array<BodyIndex, max_bodies> moved_to;
  for (BodyIndex index = 0, kept = 0; index < battle.bodies.size(); ++index) {
    Body& body = battle.bodies[index];
    moved_to[index] = body.alive() ? kept : nobody;
    if (body.alive() || index < tower_count) ++kept;
    if (body.target != nobody && !battle.bodies[body.target].alive()) lose_dead_target(battle, body);
  }
  const auto follow = [&](BodyIndex& index) { index = index == nobody ? nobody : moved_to[index]; };
  for (Body& body : battle.bodies) follow(body.target);
  for (Shot& shot : battle.shots) follow(shot.target);
  for (Effect& effect : battle.effects) follow(effect.target);
  battle.south_to_north.keep_if([&](std::int16_t& index) {
    index = static_cast<std::int16_t>(moved_to[index]);
    return index != nobody;
  });
  battle.bodies.keep_if([](const Body& body) { return body.alive() || body.unit->kind == Kind::tower; });
}

}  // namespace

void run_deaths(Battle& battle) {
  bool any = false;
  for (Body& body : battle.bodies) {
    if (body.alive() || (body.unit->kind == Kind::tower && body.layer == 0)) continue;
    die(battle, body);
    any = true;
  }
  if (any) remove_dead(battle);
  wake_king(battle, 0);
  wake_king(battle, 1);
}

}  // namespace palestra::clash::ladder
