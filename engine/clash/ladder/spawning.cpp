// How bodies come into the arena: played, burrowing, delivered, or from a spawner.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int edge_margin = tile_size / 4;

Vec standing_point(const Unit& unit, Seat seat, Vec point) {
  point = {std::clamp(point.x, edge_margin, arena_size.x - edge_margin),
           std::clamp(point.y, edge_margin, arena_size.y - edge_margin)};
  return stays_on_land(unit) ? nearest_land(point, seat) : point;
}

void add_arrival(Battle& battle, const Squad& squad, const Squad::Member& member, Seat seat, Vec centre, int from,
                 int untargetable_for) {
  add_within_limit(battle, battle.arrivals,
                   Arrival{member.unit, centre + turned_offset(member.offset, seat, centre), seat, from + member.delay,
                           squad.deploy.value_or(member.unit->deploy), untargetable_for});
}

bool sees_enemy_within(const Battle& battle, const Body& spawner, int gap) {
  return std::ranges::any_of(battle.bodies, [&](const Body& other) {
    return other.seat != spawner.seat && (other.targetable & layer::all) != 0 && gap_within(spawner, other, gap);
  });
}

}  // namespace

Vec turned_offset(Vec offset, Seat seat, Vec centre) {
  if (seen_by(seat, centre).x > middle_x) offset.x = -offset.x;
  return offset * facing(seat);
}

Body* add_body(Battle& battle, const Unit& unit, Seat seat, Vec position, int delay, int deploy) {
  Body body;
  body.unit = &unit;
  body.seat = static_cast<std::uint8_t>(seat);
  body.position = standing_point(unit, seat, position);
  body.hp = unit.hp;
  body.shield = unit.shield;
  body.reload = unit.starts_unloaded ? unit.hit_clock : unit.first_hit_clock;
  body.present_from = body.targetable_from = battle.tick + delay;
  body.active_from = body.present_from + deploy;
  if (unit.kind == Kind::tower) body.layer = body.targetable = layer::structure;
  if (unit.hides) body.shown_until = body.active_from + 1;
  if (unit.brood) body.brood_clock = unit.brood->first * full_rate;
  Body* added = add_within_limit(battle, battle.bodies, body);
  if (added == nullptr) return nullptr;
  battle.south_to_north.push_back(static_cast<std::int16_t>(battle.bodies.size() - 1));
  if (unit.arrival_blast) add_blast(battle, *unit.arrival_blast, seat, body.position, body.present_from);
  return added;
}

void continue_burrowing(Body& body) {
  if (body.motion_ticks == 0) {
    body.motion = Motion::none;
    return;
  }
  const Vec way = body.motion_goal - body.position;
  body.step = {way.x / body.motion_ticks, way.y / body.motion_ticks};
  --body.motion_ticks;
}

void add_arrivals(Battle& battle, const Squad& squad, Seat seat, Vec centre, int from, int untargetable_for) {
  for (const Squad::Member& member : squad.members) {
    add_arrival(battle, squad, member, seat, centre, from, untargetable_for);
  }
}

void run_brood(Battle& battle, Body& spawner) {
  const Brood& brood = *spawner.unit->brood;
  const int count = static_cast<int>(brood.wave.members.size());
  spawner.brood_clock -= act_rate(spawner, battle.tick);
  if (spawner.brood_clock > 0) return;
  if (brood.only_with_enemy_within > 0 && !sees_enemy_within(battle, spawner, brood.only_with_enemy_within)) {
    spawner.brood_clock = 0;
    return;
  }
  while (spawner.brood_clock <= 0) {
    const Squad::Member& member = brood.wave.members[spawner.brood_next];
    add_arrival(battle, brood.wave, member, spawner.seat, spawner.position, battle.tick, 0);
    spawner.brood_next = (spawner.brood_next + 1) % count;
    spawner.brood_clock += (spawner.brood_next == 0 ? brood.every - (count - 1) * brood.gap : brood.gap) * full_rate;
  }
}

void run_arrivals(Battle& battle) {
  battle.arrivals.keep_if([&](const Arrival& arrival) {
    if (arrival.tick >= battle.tick) return true;
    Body* body = add_body(battle, *arrival.unit, arrival.seat, arrival.position, 0, arrival.deploy);
    if (body != nullptr) body->targetable_from += arrival.untargetable_for;
    return false;
  });
}

}  // namespace palestra::clash::ladder
