// What the files of the battle share, in the order of a tick. Not for use outside this folder.
#pragma once

#include "engine/clash/ladder/battle.hpp"

namespace palestra::clash::ladder {

/// Within the arena it fits an `int`.
constexpr int squared(Vec v) { return v.x * v.x + v.y * v.y; }

/// Whether the distance between two bodies' edges is at most `gap`.
inline bool gap_within(const Body& a, const Body& b, int gap) {
  const std::int64_t reach = gap + a.unit->radius + b.unit->radius;
  return squared(b.position - a.position) <= reach * reach;
}

/// A step of at most `speed` along `way`.
inline Vec step_along(Vec way, int speed) {
  const int distance = length(way);
  return distance <= speed ? way : rescale(way, distance, speed);
}

/// A tile long. Where two points coincide, it is the seat's forward.
inline Vec direction_of(Vec way, Seat seat) {
  return way == Vec{} ? Vec{0, facing(seat) * tile_size} : scale(way, tile_size);
}

constexpr Vec along(Vec direction, int distance) {
  return {direction.x * distance / tile_size, direction.y * distance / tile_size};
}

constexpr bool stays_on_land(const Unit& unit) { return unit.kind != Kind::air && !unit.hovers; }

/// Adds to one of the battle's lists, unless the item's seat is at its limit there.
template <class T, int Capacity>
T* add_within_limit(Battle& battle, FixedList<T, Capacity>& list, const T& item) {
  const auto same_seat = [&](const T& other) { return other.seat == item.seat; };
  if (list.size() >= seat_limit && (list.full() || std::ranges::count_if(list, same_seat) >= seat_limit)) {
    ++battle.dropped;
    return nullptr;
  }
  return &list.push_back(item);
}

// timers.cpp

/// Decays buildings, and fixes for the tick how each body can be targeted and hurt.
void run_timers(Battle& battle);

inline int rate_of(const Factor& slow, const Factor& haste, int tick) {
  return (tick < slow.until ? slow.percent : full_rate) * (tick < haste.until ? haste.percent : full_rate) / full_rate;
}
inline int act_rate(const Body& body, int tick) {
  return tick < body.paced_until ? rate_of(body.act_slow, body.act_haste, tick) : full_rate;
}
inline int move_rate(const Body& body, int tick) {
  return tick < body.paced_until ? rate_of(body.move_slow, body.move_haste, tick) : full_rate;
}

// targeting.cpp

void choose_targets(Battle& battle);
/// The nearest enemy in range of the body but for `except`.
BodyIndex next_in_range(const Battle& battle, const Body& body, BodyIndex except);
void lose_dead_target(const Battle& battle, Body& body);

inline bool is_free(const Body& body, int tick) {
  return tick >= std::max({body.active_from, body.stunned_until, body.paused_until}) && body.motion == Motion::none;
}

// attacks.cpp

struct Attack {
  BodyIndex attacker;
  BodyIndex target;
  int damage;
  bool ends_dash;
};
using Attacks = FixedList<Attack, max_bodies>;

/// Each body winds up or picks its step, and then all the attacks that are due land together.
void act(Battle& battle);

// dash.cpp

bool start_dash(const Battle& battle, Body& body);
/// True as it arrives.
bool continue_dash(const Battle& battle, Body& body);
void land_dash(Battle& battle, const Body& body, BodyIndex target);

// walking.cpp

void plan_walk(const Battle& battle, Body& body);
Vec nearest_land(Vec point, Seat seat);

// pushing.cpp

void sort_south_to_north(Battle& battle);
/// Makes every body's step, with its veering, pushes and pull.
void move_bodies(Battle& battle);

// hits.cpp

/// Half the side of the square that a building or tower is to an area.
inline int half_side(const Unit& unit) { return unit.kind == Kind::tower ? tile_size : unit.radius; }

/// Whether an area's circle touches a body.
inline bool touches(const Body& body, Vec centre, int radius) {
  const Vec apart = body.position - centre;
  if (body.unit->is_troop()) return within(apart, radius + body.unit->radius);
  const int half = half_side(*body.unit);
  return within({std::max(0, std::abs(apart.x) - half), std::max(0, std::abs(apart.y) - half)}, radius);
}

inline bool is_exposed(const Body& body, Seat attacker, Layers reaches) {
  return body.seat != attacker && (body.layer & reaches) != 0;
}
/// `hit`, for another damage to troops. Other victims' damage changes in proportion.
Hit with_damage(Hit hit, int damage);
int damage_to(const Hit& hit, const Unit& victim);
/// Knockback is away from `origin`.
void hit_body(const Battle& battle, Body& victim, const Hit& hit, Vec origin);
void hit_area(Battle& battle, Seat attacker, const Hit& hit, Vec centre, int radius);
void knock_back(Body& body, Vec direction, int distance);
void continue_knockback(Body& body);
void slow_down(Body& body, const Pace& pace, int tick);
void speed_up(Body& body, const Pace& pace, int tick);

// shots.cpp

void launch(Battle& battle, const Body& shooter, BodyIndex target, int damage);
/// What a unit's attack does where it lands, whether by a shot or at once.
void land(Battle& battle, const Unit& source, Seat seat, BodyIndex target, Vec point, int damage);
void fly_shots(Battle& battle);

// effects.cpp, zones.cpp, piercing.cpp and strikes.cpp

void add_effect(Battle& battle, const Effect& effect);
/// For an effect that hits each body only once. Returns its mark, or 0 if it was not added.
std::uint64_t add_marking_effect(Battle& battle, Effect effect);
void clear_mark(Battle& battle, const Effect& effect);
void add_blast(Battle& battle, const Blast& blast, Seat seat, Vec centre, int from);
void add_zone(Battle& battle, const Zone& zone, Seat seat, Vec centre, int from);
void add_piercing_shots(Battle& battle, const Pierce& pierce, Seat seat, Vec origin, Vec aim);
void run_effects(Battle& battle);

// Each runs one tick of an effect that began `age` ticks ago, and says whether it goes on.
bool advance(Battle& battle, Effect& effect, const Zone& zone, int age);
bool advance(Battle& battle, Effect& effect, const Roll& roll, int age);
bool advance(Battle& battle, Effect& effect, const Pierce& pierce, int age);
bool advance(Battle& battle, Effect& effect, const Strikes& strikes, int age);
bool advance(Battle& battle, Effect& effect, const Chain& chain, int age);

// spawning.cpp

/// Ticks in which nobody can target a body that a death leaves or a zone raises.
inline constexpr int spawn_grace = 7;

/// A formation's offset in the arena, for a seat's play on `centre`.
Vec turned_offset(Vec offset, Seat seat, Vec centre);
/// The body starts to deploy after `delay`. Null at the seat's limit.
Body* add_body(Battle& battle, const Unit& unit, Seat seat, Vec position, int delay, int deploy);
void add_arrivals(Battle& battle, const Squad& squad, Seat seat, Vec centre, int from, int untargetable_for = 0);
void continue_burrowing(Body& body);
void run_brood(Battle& battle, Body& spawner);
void run_arrivals(Battle& battle);

// deaths.cpp

void run_deaths(Battle& battle);

}  // namespace palestra::clash::ladder
