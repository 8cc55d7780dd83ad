#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

/// Enemies also slide apart in x, or two that met head on and ignored each other would never pass.
constexpr int sidestep = 10;

/// Each of two overlapping troops gives way by half the overlap. `older` was created first.
void push_apart(Body& older, Body& newer) {
  const Vec apart = older.position - newer.position;
  const int distance = length(apart);
  const int half_overlap = (older.unit->radius + newer.unit->radius - distance + 1) / 2;
  const bool enemies = older.seat != newer.seat;
  const int right = facing(older.seat);
  Vec shove = rescale(apart, distance, half_overlap);
  if (apart == Vec{0, 0}) {
    shove.x = half_overlap * (enemies ? right : -right);
  } else if (enemies) {
    shove.x += sidestep * (apart.x == 0 ? right : std::clamp(apart.x, -1, 1));
  }
  older.shift += shove;
  newer.shift += -shove;
}

/// From a tower's very centre, the way out is toward the river.
Vec clear_of_towers(const Battle& battle, const Body& troop, Vec point) {
  const auto touching = [&](const Body& tower) { return tower.unit->radius + troop.unit->radius; };
  const Body* tower = battle.first_tower_near(
      troop.position, [&](const Body& near) { return shorter_than(point - near.position, touching(near)); });
  if (tower == nullptr) return point;
  const Vec outward = point == tower->position ? Vec{0, facing(tower->seat)} : point - tower->position;
  return tower->position + scale(outward, touching(*tower));
}

}  // namespace

void push(Battle& battle) {
  const std::span<Body> troops = battle.troops();
  Mover mover;  // walking has left every shift at zero
  for (std::size_t index = 0; index < troops.size(); ++index) {
    Body& troop = troops[index];
    const Vec here = troop.position;
    const int radius = troop.unit->radius;
    for (Body& newer : troops.subspan(index + 1)) {
      const int touching = radius + newer.unit->radius;
      if (std::abs(here.y - newer.position.y) < touching && shorter_than(here - newer.position, touching))
        push_apart(troop, newer);
    }
    if (troop.shift == Vec{0, 0} && battle.rules->tower_map.near(here) == 0) continue;
    // No pair still to come includes this troop, so it may move now.
    const Vec shove = within(troop.shift, longest_push) ? troop.shift : scale(troop.shift, longest_push);
    const Vec pushed = clear_of_towers(battle, troop, troop.position + shove);
    if (pushed != troop.position) mover.move(troop, pushed);
  }
  mover.finish(battle);
}

}  // namespace palestra::clash
