// Bodies in contact: pushing, and veering round what is ahead. Sweep and prune along y finds the pairs.
#include <span>
#include <utility>

#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int strongest_push = 300;
constexpr int longest_shove = 150;
constexpr int look_ahead = 250;
constexpr int widest_probe = 500;
constexpr int veer_scale = 256;
constexpr int full_veer = 200;
constexpr int veer_decay = 10;

/// A body that pushes and is pushed.
struct Solid {
  Vec position;
  int radius;
  int mass;
  Vec step;
  int probe_radius;  ///< Of the circle ahead in which it looks for blockers; 0 if it does not look.
  std::int16_t index;
  std::int16_t target;
};

/// What a body's neighbours do to it. Sums make their order irrelevant.
struct Contacts {
  Vec push;
  int pushes;
  int blockers;
  int free_side;  ///< Positive if more of the blockers would pass on its right.
};

/// The pairs that are resolved together.
constexpr std::size_t most_pairs = std::size_t{2} * max_bodies;

struct Pair {
  std::int16_t first;
  std::int16_t second;
};

bool is_solid(const Body& body, int tick) {
  const bool in_mid_jump = body.layer == layer::air && body.unit->kind == Kind::ground;
  return body.layer != 0 && !in_mid_jump && tick >= body.present_from && body.motion != Motion::dashing;
}

/// Field by field, which is much faster than copying a whole `Solid` that has just been written.
void describe(Solid& solid, const Body& body, std::int16_t index) {
  const bool looks = body.veer == 0 && body.motion == Motion::none && body.step != Vec{};
  solid.position = body.position;
  solid.radius = body.unit->radius;
  solid.mass = body.unit->mass;
  solid.step = body.step;
  solid.probe_radius = looks ? std::min(solid.radius, widest_probe) : 0;
  solid.index = index;
  solid.target = static_cast<std::int16_t>(body.target);
}

/// 1 if all of them hold, or else 0, without the branches of `&&`, which a processor could not predict here.
constexpr int all_hold(auto... conditions) { return (static_cast<int>(conditions) & ...); }

/// A neighbour that walks the same way is followed, or shoved along. Two that meet head on turn the same way, each as
/// it sees it, because the side comes from their relative motion.
inline void look_for_blocker(Contacts& contacts, const Solid& body, const Solid& neighbour) {
  const Vec to = neighbour.position - body.position;
  if (all_hold(body.probe_radius > 0, dot(body.step, to) > 0, dot(body.step, neighbour.step) <= 0,
               body.target != neighbour.index) == 0) {
    return;
  }
  if (!shorter_than(to - scale(body.step, look_ahead), body.probe_radius + neighbour.radius)) return;
  const Vec closing = body.step - neighbour.step;
  ++contacts.blockers;
  contacts.free_side += closing.x * to.y - closing.y * to.x < 0 ? 1 : -1;
}

/// Two bodies on one point part sideways if they are friends, and each toward its own end if not.
Vec parting(const Battle& battle, BodyIndex a, BodyIndex b) {
  const int forward = facing(battle.bodies[a].seat);
  if (battle.bodies[a].seat != battle.bodies[b].seat) return {0, -forward};
  return {a < b ? forward : -forward, 0};
}

/// A body meets its neighbour halfway through the neighbour's step. So one that is caught up from behind is shoved
/// along, as it would be if the bodies moved one at a time.
Vec away_from(const Solid& body, const Solid& neighbour) {
  return body.position - neighbour.position - Vec{neighbour.step.x / 2, neighbour.step.y / 2};
}

void add_push(const Battle& battle, Contacts& contacts, const Solid& body, const Solid& neighbour) {
  Vec away = away_from(body, neighbour);
  const int distance = length(away);
  if (distance == 0) away = parting(battle, body.index, neighbour.index);
  const int overlap = std::min(body.radius + neighbour.radius - distance, strongest_push);
  contacts.push += rescale(away, std::max(distance, 1), std::min(overlap * neighbour.mass / body.mass, strongest_push));
  ++contacts.pushes;
}

void resolve_pairs(const Battle& battle, const Solid* solids, std::span<const Pair> pairs, Contacts* contacts) {
  std::array<Pair, 2 * most_pairs> pushes;  // the second pushes the first
  int count = 0;
  for (const Pair pair : pairs) {
    const Solid& a = solids[pair.first];
    const Solid& b = solids[pair.second];
    look_for_blocker(contacts[a.index], a, b);
    look_for_blocker(contacts[b.index], b, a);
    pushes[count] = pair;
    count += all_hold(shorter_than(away_from(a, b), a.radius + b.radius));
    pushes[count] = {pair.second, pair.first};
    count += all_hold(shorter_than(away_from(b, a), a.radius + b.radius));
  }
  for (const Pair push : std::span(pushes.data(), count)) {
    add_push(battle, contacts[solids[push.first].index], solids[push.first], solids[push.second]);
  }
}

/// The solids are of one layer, from south to north.
void sweep(const Battle& battle, const FixedList<Solid, max_bodies>& solids, Contacts* contacts) {
  std::array<Pair, most_pairs> pairs;
  std::size_t count = 0;
  for (int first = 0; first < solids.size(); ++first) {
    const Solid& a = solids[first];
    for (int second = first + 1; second < solids.size(); ++second) {
      const Vec apart = solids[second].position - a.position;
      const int limit = a.radius + look_ahead + solids[second].radius;
      if (apart.y >= limit) break;
      pairs[count] = {static_cast<std::int16_t>(first), static_cast<std::int16_t>(second)};
      count += all_hold(squared(apart) < limit * limit);
    }
    if (count >= max_bodies) resolve_pairs(battle, solids.begin(), {pairs.data(), std::exchange(count, 0)}, contacts);
  }
  if (count > 0) resolve_pairs(battle, solids.begin(), {pairs.data(), count}, contacts);
}

void find_contacts(const Battle& battle, Contacts* contacts) {
  std::array<FixedList<Solid, max_bodies>, 2> ground_and_air;
  for (const std::int16_t index : battle.south_to_north) {
    const Body& body = battle.bodies[index];
    contacts[index] = {};
    if (!is_solid(body, battle.tick)) continue;
    describe(ground_and_air[all_hold(body.layer == layer::air)].add_unwritten(), body, index);
  }
  for (const auto& solids : ground_and_air) sweep(battle, solids, contacts);
}

/// A troop turns sharply from a blocker, and then back to its way little by little.
Vec veered_step(Body& body, const Contacts& contacts) {
  int veer = body.veer;
  if (veer == 0 && contacts.blockers > 0) veer = contacts.free_side > 0 ? full_veer : -full_veer;
  if (veer == 0) return body.step;
  const bool walking = body.motion == Motion::none && body.step != Vec{};
  body.veer = static_cast<std::int16_t>(walking ? veer - std::clamp(veer, -veer_decay, veer_decay) : 0);
  if (!walking) return body.step;
  const Vec left{-body.step.y, body.step.x};
  return scale(body.step * (veer_scale - std::abs(veer)) + left * veer, length(body.step));
}

Vec shove(const Contacts& contacts) {
  if (contacts.pushes == 0) return {};
  return step_along({contacts.push.x / contacts.pushes, contacts.push.y / contacts.pushes}, longest_shove);
}

void move_troop(Body& body, const Contacts& contacts) {
  const Unit& unit = *body.unit;
  const Vec move = veered_step(body, contacts) + shove(contacts) + body.pull;
  body.pull = {};
  const bool jumps =
      unit.river_jump_speed > 0 && (body.layer == layer::air || (body.motion == Motion::none && body.step != Vec{}));
  const bool rushes = body.motion == Motion::dashing || body.motion == Motion::burrowing;
  if (rushes) {
    body.position += body.step;
  } else if (!stays_on_land(unit) || jumps) {
    body.position = inside(body.position + move);
  } else {
    body.position = over_terrain(body.position, body.position + move);
  }
}

}  // namespace

// An insertion sort, since few bodies change places in a tick.
void sort_south_to_north(Battle& battle) {
  auto& order = battle.south_to_north;
  std::array<int, max_bodies> edges;
  for (int i = 0; i < order.size(); ++i) {
    const std::int16_t index = order[i];
    const int edge = battle.bodies[index].position.y - battle.bodies[index].unit->radius;
    int place = i;
    for (; place > 0 && edges[place - 1] > edge; --place) {
      edges[place] = edges[place - 1];
      order[place] = order[place - 1];
    }
    edges[place] = edge;
    order[place] = index;
  }
}

void move_bodies(Battle& battle) {
  std::array<Contacts, max_bodies> contacts;
  find_contacts(battle, contacts.data());
  for (BodyIndex index = tower_count; index < battle.bodies.size(); ++index) {
    Body& body = battle.bodies[index];
    if (body.unit->is_troop()) {
      move_troop(body, contacts[index]);
    } else {
      body.position += body.step;  // a building's is zero, unless it burrows
    }
  }
}

}  // namespace palestra::clash::ladder
