// A dash: a wait, and then a rush at the target that ends in a stronger hit.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

/// Where the dasher would touch its target.
Vec point_of_contact(const Body& body, const Body& target) {
  const Vec back = step_along(body.position - target.position, body.unit->radius + target.unit->radius);
  return nearest_land(target.position + back, body.seat);
}

void leap(Body& body, const Body& target) {
  body.motion = Motion::dashing;
  body.motion_goal = point_of_contact(body, target);
  body.motion_ticks = body.unit->dash->ticks;
}

/// A dash of a fixed time lands where it was aimed. True once it has.
bool jump(Body& body) {
  if (body.motion_ticks == 0) return true;
  const Vec way = body.motion_goal - body.position;
  body.step = {way.x / body.motion_ticks, way.y / body.motion_ticks};
  --body.motion_ticks;
  return false;
}

/// A dash at a speed follows its target, and ends on land, in range of it. True once it has.
bool rush(const Battle& battle, Body& body) {
  if (body.target != nobody) {
    const Body& target = battle.bodies[body.target];
    if (gap_within(body, target, body.unit->range) && !in_water(body.position)) return true;
    body.motion_goal = point_of_contact(body, target);
  }
  body.step = step_along(body.motion_goal - body.position, body.unit->dash->speed);
  return body.step == Vec{};
}

}  // namespace

bool start_dash(const Battle& battle, Body& body) {
  const Dash& dash = *body.unit->dash;
  const Body& target = battle.bodies[body.target];
  if (!gap_within(body, target, dash.to - body.unit->radius) || gap_within(body, target, dash.from - 1)) return false;
  body.motion = Motion::waiting_to_dash;
  body.motion_ticks = dash.wait;
  return true;
}

bool continue_dash(const Battle& battle, Body& body) {
  if (body.motion == Motion::waiting_to_dash) {
    if (body.target == nobody || (battle.bodies[body.target].targetable & body.unit->targets) == 0) {
      body.motion = Motion::none;
    } else if (--body.motion_ticks <= 1) {
      leap(body, battle.bodies[body.target]);
    }
    return false;
  }
  if (!(body.unit->dash->ticks > 0 ? jump(body) : rush(battle, body))) return false;
  body.motion = Motion::none;
  body.reload = body.unit->hit_clock;
  return true;
}

void land_dash(Battle& battle, const Body& body, BodyIndex target) {
  const Dash& dash = *body.unit->dash;
  if (dash.radius > 0) {
    hit_area(battle, body.seat, dash.hit, body.position, dash.radius);
  } else if (target != nobody && is_exposed(battle.bodies[target], body.seat, dash.hit.reaches)) {
    hit_body(battle, battle.bodies[target], dash.hit, body.position);
  }
}

}  // namespace palestra::clash::ladder
