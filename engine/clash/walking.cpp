#include <cstdlib>
#include <tuple>
#include <utility>

#include "engine/clash/phases.hpp"

namespace palestra::clash {
namespace {

/// A crossing aims half a tile past the water, so that the last step does not fall short.
constexpr int landing_on(Band bank) {
  return bank == Band::south ? south_edge - tile_size / 2 : north_edge + tile_size / 2;
}

/// The shorter way round in x; then the nearer bridge; then the one on the troop's left.
int bridge_toward(const Body& troop, Vec target) {
  if (band_of(target) == Band::river) return nearest_bridge(target.x);
  const auto cost = [&](int bridge) {
    const int approach = std::abs(troop.position.x - bridge);
    return std::tuple(approach + std::abs(target.x - bridge), approach, bridge * facing(troop.seat));
  };
  return cost(west_bridge) < cost(east_bridge) ? west_bridge : east_bridge;
}

Vec aim_point(const Body& troop, Vec target) {
  const Vec here = troop.position;
  const Band band = band_of(here);
  const Band target_band = band_of(target);
  if (band == Band::river) {
    if (target_band != Band::river) return {here.x, landing_on(target_band)};
    if (nearest_bridge(here.x) == nearest_bridge(target.x)) return target;
    return {here.x, landing_on(home_bank(enemy_of(troop.seat)))};
  }
  if (band == target_band) return target;
  const int bridge = bridge_toward(troop, target);
  if (!spans(bridge, here.x)) return {bridge, river_edge(band)};
  return {here.x, landing_on(band == Band::south ? Band::north : Band::south)};
}

bool is_in_the_way(const Body& tower, const Body& troop, Vec move) {
  const Vec toward = tower.position - troop.position;
  return shorter_than(toward - move, tower.unit->radius + troop.unit->radius) && dot(toward, move) > 0;
}

/// Whether the troop must pass the tower in x, and there is no room to do so behind it.
bool must_pass_in_front(const Body& tower, const Body& troop, Vec aim) {
  const bool no_room = seen_by(tower.seat, tower.position).y < tower.unit->radius + troop.unit->radius;
  return no_room && (troop.position.x - tower.position.x) * (aim.x - tower.position.x) < 0;
}

/// A step along the tower's tangent, whichever way leads toward the aim.
Vec step_round(const Battle& battle, const Body& tower, const Body& troop, Vec aim) {
  const Vec toward = tower.position - troop.position;
  const Vec tangent{-toward.y, toward.x};
  const Vec clockwise = scale(tangent, troop.unit->step);
  if (must_pass_in_front(tower, troop, aim)) return toward.x * facing(tower.seat) > 0 ? clockwise : -clockwise;
  if (const auto progress = dot(tangent, aim - troop.position); progress != 0) {
    return progress > 0 ? clockwise : -clockwise;
  }
  // The aim lies dead ahead: pass a princess on the inside, and a king on the troop's left.
  const bool at_king = tower.unit == &battle.rules->king_tower;
  const int wanted_x = at_king ? -facing(troop.seat) : middle_x - tower.position.x;
  return clockwise.x * wanted_x >= 0 ? clockwise : -clockwise;
}

Vec step_of(const Battle& battle, const Body& troop) {
  const Vec aim = aim_point(troop, battle.bodies[troop.target].position);
  const Vec move = scale(aim - troop.position, troop.unit->step);
  const Body* obstacle =
      battle.first_tower_near(troop.position, [&](const Body& tower) { return is_in_the_way(tower, troop, move); });
  return obstacle != nullptr ? step_round(battle, *obstacle, troop, aim) : move;
}

}  // namespace

void walk(Battle& battle) {
  for (Body& troop : battle.troops()) troop.shift = troop.must_walk ? step_of(battle, troop) : Vec{0, 0};
  Mover mover;
  for (Body& troop : battle.troops()) {
    if (troop.must_walk) mover.move(troop, troop.position + std::exchange(troop.shift, {0, 0}));
  }
  mover.finish(battle);
}

}  // namespace palestra::clash
