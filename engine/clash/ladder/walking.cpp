// Each troop's own step: by the lanes to a tower, and to anything else straight or by the better bridge.
#include "engine/clash/ladder/mechanics.hpp"
#include "engine/clash/ladder/routes.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int bridge_inset = bridge_half_width * 3 / 4;

/// All of these points are as the walker's seat sees them.
int better_bridge(Vec from, Vec goal) {
  if (band_of(from) == Band::river) return nearest_bridge(from.x);
  if (band_of(goal) == Band::river || (from.x < middle_x) == (goal.x < middle_x)) return nearest_bridge(goal.x);
  const auto distance = [&](int bridge) {
    return length(Vec{bridge, river_edge(band_of(from))} - from) +
           length(goal - Vec{bridge, river_edge(band_of(goal))});
  };
  return distance(west_bridge) <= distance(east_bridge) ? west_bridge : east_bridge;
}

Vec by_bridge(Vec from, Vec goal) {
  const Band here = band_of(from);
  const Band there = band_of(goal);
  if ((here == there && here != Band::river) || in_water(goal)) return goal;
  const int bridge = better_bridge(from, goal);
  const auto on_bridge = [&](int x) { return std::clamp(x, bridge - bridge_inset, bridge + bridge_inset); };
  if (!spans(bridge, from.x)) return {on_bridge(from.x), river_edge(here)};
  if (there == Band::river && spans(bridge, goal.x)) return goal;
  const Band bank = there == Band::river ? Band::south : there;
  return {on_bridge(goal.x), river_edge(bank) + (bank == Band::south ? -1 : 1) * tile_size / 4};
}

Vec waypoint(const Battle& battle, const Body& body) {
  const Unit& unit = *body.unit;
  const Vec goal = battle.bodies[body.target].position;
  if (unit.kind == Kind::air) return goal;
  const bool crosses_water = unit.hovers || unit.river_jump_speed > 0;
  const Vec from = seen_by(body.seat, body.position);
  if (body.target < tower_count) {
    // The enemy's left princess is on the walker's right.
    constexpr std::array facing_tower{Destination::right_princess, Destination::left_princess, Destination::king};
    return seen_by(body.seat, next_waypoint(from, facing_tower[body.target % towers_per_seat], crosses_water));
  }
  return crosses_water ? goal : seen_by(body.seat, by_bridge(from, seen_by(body.seat, goal)));
}

}  // namespace

void plan_walk(const Battle& battle, Body& body) {
  const Unit& unit = *body.unit;
  int speed = unit.speed;
  if (unit.charge && body.run_up >= unit.charge->run_up) speed = unit.charge->speed;
  speed = speed * move_rate(body, battle.tick) / full_rate;
  if (unit.river_jump_speed > 0 && body.layer == layer::air) speed = unit.river_jump_speed;
  if (unit.charge) body.run_up = std::min(body.run_up + speed, unit.charge->run_up);
  body.step = step_along(waypoint(battle, body) - body.position, speed);
}

Vec nearest_land(Vec point, Seat seat) {
  point = seen_by(seat, inside(point));
  if (in_water(point)) {
    const int bridge = nearest_bridge(point.x);
    const int x = std::clamp(point.x, bridge - bridge_half_width, bridge + bridge_half_width);
    const int y = point.y - south_edge <= north_edge - point.y ? south_edge : north_edge;
    point = std::abs(x - point.x) < std::abs(y - point.y) ? Vec{x, point.y} : Vec{point.x, y};
  }
  return seen_by(seat, point);
}

}  // namespace palestra::clash::ladder
