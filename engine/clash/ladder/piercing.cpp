// Rolling rectangles and flying circles, which hit each enemy once as they pass.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

bool touches_rectangle(const Body& body, Vec centre, Vec half) {
  const bool round = body.unit->is_troop();
  const int square = round ? 0 : half_side(*body.unit);
  const Vec apart = body.position - centre;
  const Vec outside{std::max(0, std::abs(apart.x) - half.x - square), std::max(0, std::abs(apart.y) - half.y - square)};
  return within(outside, round ? body.unit->radius : 0);
}

bool is_fresh_victim(const Body& body, const Effect& effect, const Hit& hit) {
  return is_exposed(body, effect.seat, hit.reaches) && (body.marks & effect.mark) == 0;
}

/// One that returns slows evenly toward its far end.
int distance_flown(const Pierce& pierce, int ticks) {
  const std::int64_t whole = pierce.returns_after;
  if (whole == 0) return std::min(ticks * pierce.speed, pierce.length);
  return static_cast<int>(4 * (whole - ticks) * ticks * pierce.length / (whole * whole));
}

}  // namespace

bool advance(Battle& battle, Effect& effect, const Roll& roll, int age) {
  const Vec centre = effect.position + along(effect.direction, std::min(age * roll.speed, roll.length));
  for (Body& body : battle.bodies) {
    if (!is_fresh_victim(body, effect, roll.hit)) continue;
    if (!touches_rectangle(body, centre, {roll.width / 2, roll.depth / 2})) continue;
    body.marks |= effect.mark;
    hit_body(battle, body, roll.hit, centre);
  }
  return age < roll.ticks();
}

void add_piercing_shots(Battle& battle, const Pierce& pierce, Seat seat, Vec origin, Vec aim) {
  const Vec ahead = direction_of(aim, seat);
  for (const Vec turn : pierce.turns) {
    const Vec direction = along(ahead, turn.x) + along({-ahead.y, ahead.x}, turn.y);
    const Effect shot{&pierce, seat, battle.tick, origin, direction};
    if (pierce.stops_at_first) {
      add_effect(battle, shot);
    } else {
      add_marking_effect(battle, shot);
    }
  }
}

bool advance(Battle& battle, Effect& effect, const Pierce& pierce, int age) {
  if (pierce.returns_after > 0 && age == pierce.returns_after / 2 + 1) clear_mark(battle, effect);
  const int flown = distance_flown(pierce, age);
  const Vec centre = effect.position + along(effect.direction, flown);
  Body* first = nullptr;
  const auto from_origin = [&](const Body& body) { return dot(body.position - effect.position, effect.direction); };
  for (Body& body : battle.bodies) {
    if (!touches(body, centre, pierce.radius) || !is_fresh_victim(body, effect, pierce.hit)) continue;
    if (pierce.stops_at_first) {
      if (first == nullptr || from_origin(body) < from_origin(*first)) first = &body;
    } else {
      body.marks |= effect.mark;
      hit_body(battle, body, pierce.hit, centre);
    }
  }
  if (first != nullptr) {
    hit_body(battle, *first, pierce.hit, centre);
    return false;
  }
  return pierce.returns_after > 0 ? age < pierce.returns_after : flown < pierce.length;
}

}  // namespace palestra::clash::ladder
