// Who attacks whom.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int extra_sight_of_towers = 2'000;
constexpr int widest_detour = 6'700;  ///< To its side, for a melee attacker of buildings.
constexpr int shooter_hold = 500;     ///< How far beyond its range a shooter keeps a target.
constexpr int swing_hold = 1'500;     ///< Likewise, for a melee swing that has begun.
constexpr int pause_after_kill = 5;

constexpr int shooters_shift = 4;

struct Candidate {
  Vec position;
  int radius;
  std::int16_t index;
  Layers layers;  ///< Where it can be targeted; and, shifted, where a shooter would take it.

  /// In place, which is much faster than copying one that has just been written.
  void describe(const Body& body, BodyIndex place) {
    position = body.position;
    radius = body.unit->radius;
    index = static_cast<std::int16_t>(place);
    layers = body.targetable | (body.doomed && place >= tower_count ? 0 : body.targetable << shooters_shift);
  }

  int south() const { return position.y - radius; }
};

/// The bodies of one seat that can be targeted, but for its towers.
struct Candidates {
  FixedList<Candidate, seat_limit> troops;  ///< From south to north.
  FixedList<Candidate, seat_limit> buildings;
  int widest_troop = 0;
  int least_y = never;
  int most_y = -never;

  void add(const Body& body, std::int16_t index) {
    Candidate& candidate = (body.targetable == layer::structure ? buildings : troops).add_unwritten();
    candidate.describe(body, index);
    widest_troop = std::max(widest_troop, candidate.radius);
    least_y = std::min(least_y, candidate.south());
    most_y = std::max(most_y, body.position.y + candidate.radius);
  }
};

/// Finds the enemy in sight whose centre is nearest, and of several the oldest.
class Search {
 public:
  explicit Search(const Body& body)
      : from_(body.position),
        unit_(*body.unit),
        sight_(unit_.sight + unit_.radius),
        wanted_(unit_.targets << (unit_.shot_speed > 0 ? shooters_shift : 0)) {}

  BodyIndex found() const { return best_ == unseen ? nobody : static_cast<BodyIndex>(best_ & index_mask); }

  /// Without branches on the candidate, which a processor could not predict.
  void consider(const Candidate& other, int extra_sight = 0) {
    const int distance = squared(other.position - from_);
    const std::int64_t reach = sight_ + other.radius + extra_sight;
    if (unit_.blind_range > 0 && is_too_near(other)) return;
    const int misses = static_cast<int>(distance > reach * reach) | static_cast<int>((other.layers & wanted_) == 0);
    best_ = std::min(best_, (std::int64_t{distance} << index_bits | other.index) | (unseen & -std::int64_t{misses}));
  }

  /// `level` is the number of the enemy's troops that are south of the body.
  void among(const Candidates& enemies, int level) {
    if (from_.y + sight_ < enemies.least_y || from_.y - sight_ > enemies.most_y) return;
    if ((unit_.targets & layer::structure) != 0) among_buildings(enemies);
    if ((unit_.targets & layer::troops) != 0) among_troops(enemies, level);
  }

  void among_towers(const Battle& battle, Seat owner) {
    const CardSet& set = *battle.rules->set;
    const int to_princesses = seen_by(owner, from_).y - tower_centres[0].y;
    if (to_princesses > sight_ + extra_sight_of_towers + std::max(set.princess.radius, set.king.radius)) return;
    for (BodyIndex index = tower_index(owner, Tower::left); index <= tower_index(owner, Tower::king); ++index) {
      const Body& tower = battle.bodies[index];
      Candidate candidate{};
      candidate.describe(tower, index);
      consider(candidate, extra_sight_of_towers);
    }
  }

 private:
  static constexpr int index_bits = 16;
  static constexpr int index_mask = (1 << index_bits) - 1;
  static constexpr std::int64_t unseen = std::numeric_limits<std::int64_t>::max();

  bool is_too_near(const Candidate& other) const {
    return shorter_than(other.position - from_, unit_.blind_range + unit_.radius + other.radius);
  }

  void among_buildings(const Candidates& enemies) {
    const bool stays_near = unit_.melee && unit_.targets == layer::structure;
    for (const Candidate& building : enemies.buildings) {
      if (!stays_near || std::abs(building.position.x - from_.x) <= widest_detour) consider(building);
    }
  }

  /// Goes north and then south from its own y, each way until no troop can be nearer.
  void among_troops(const Candidates& enemies, int level) {
    const auto& troops = enemies.troops;
    const int farthest = sight_ + enemies.widest_troop;
    const auto too_far = [&](std::int64_t dy) { return dy > farthest || dy * std::abs(dy) > best_ >> index_bits; };
    for (int i = level; i < troops.size() && !too_far(troops[i].south() - from_.y); ++i) consider(troops[i]);
    const int south_from = from_.y - enemies.widest_troop;
    for (int i = level - 1; i >= 0 && !too_far(south_from - troops[i].south()); --i) consider(troops[i]);
  }

  Vec from_;
  const Unit& unit_;
  int sight_;
  int wanted_;
  std::int64_t best_ = unseen;  ///< The squared distance, and below it the index.
};

BodyIndex tower_ahead(const Battle& battle, const Body& troop) {
  const bool on_left = seen_by(troop.seat, troop.position).x <= middle_x;
  const BodyIndex princess = tower_index(enemy_of(troop.seat), on_left ? Tower::right : Tower::left);
  return battle.bodies[princess].alive() ? princess : tower_index(enemy_of(troop.seat), Tower::king);
}

bool can_attack(const Body& body, const Body& target, int range) {
  const Unit& unit = *body.unit;
  return gap_within(body, target, range) && (target.targetable & unit.targets) != 0 &&
         (unit.blind_range == 0 || !gap_within(body, target, unit.blind_range - 1));
}

bool keeps_target(const Body& body, const Body& target) {
  const Unit& unit = *body.unit;
  int hold = unit.melee ? 0 : shooter_hold;
  if (unit.melee && body.reload < unit.first_hit_clock) hold = swing_hold;
  return can_attack(body, target, unit.range + hold);
}

bool can_engage(const Body& body, const Body& target) {
  const Unit& unit = *body.unit;
  const bool in_mid_jump = unit.kind == Kind::ground && body.layer == layer::air;
  const bool walks_up = unit.heat && unit.is_troop();
  return can_attack(body, target, unit.range - (walks_up ? unit.radius : 0)) && !in_mid_jump;
}

void restart_beam(const Battle& battle, Body& body) {
  const Unit& unit = *body.unit;
  const int wait = unit.heat->switch_ticks - (battle.tick - 1 - body.last_hit);
  body.reload = std::max({body.reload, unit.first_hit_clock, std::max(wait, 0) * full_rate});
  body.heat = unit.first_hit_clock - body.reload;
}

void choose_target(const Battle& battle, Body& body, const Candidates& enemies, int level) {
  const Unit& unit = *body.unit;
  Search search(body);
  if (unit.kind != Kind::tower) search.among_towers(battle, enemy_of(body.seat));
  search.among(enemies, level);
  const BodyIndex target = search.found() == nobody && unit.is_troop() ? tower_ahead(battle, body) : search.found();
  if (target != body.target && body.target != nobody) body.reload = std::max(body.reload, unit.first_hit_clock);
  body.target = target;
  body.engaged = search.found() != nobody && can_engage(body, battle.bodies[target]);
  if (body.engaged && unit.heat) restart_beam(battle, body);
}

}  // namespace

void choose_targets(Battle& battle) {
  std::array<Candidates, 2> candidates;
  FixedList<std::array<int, 2>, max_bodies> seekers;  // each with the number of enemy troops south of it
  for (const std::int16_t index : battle.south_to_north) {
    const Body& body = battle.bodies[index];
    if (index >= tower_count && (body.targetable & layer::all) != 0) candidates[body.seat].add(body, index);
    if (!is_free(body, battle.tick) || body.unit->targets == 0) continue;
    if (body.engaged && keeps_target(body, battle.bodies[body.target])) continue;
    seekers.push_back({index, candidates[enemy_of(body.seat)].troops.size()});
  }
  for (const auto [index, level] : seekers) {
    Body& body = battle.bodies[index];
    choose_target(battle, body, candidates[enemy_of(body.seat)], level);
  }
}

BodyIndex next_in_range(const Battle& battle, const Body& body, BodyIndex except) {
  BodyIndex found = nobody;
  int nearest = never;
  for (BodyIndex index = 0; index < battle.bodies.size(); ++index) {
    const Body& other = battle.bodies[index];
    const int distance = squared(other.position - body.position);
    if (other.seat == body.seat || index == except || distance >= nearest) continue;
    if (!can_attack(body, other, body.unit->range)) continue;
    nearest = distance;
    found = index;
  }
  return found;
}

void lose_dead_target(const Battle& battle, Body& body) {
  const bool saw_it_coming = body.unit->shot_speed > 0 && battle.bodies[body.target].doomed;
  if (body.engaged && body.unit->pauses_after_kill && !saw_it_coming) {
    body.paused_until = battle.tick + 1 + pause_after_kill;
    if (body.unit->hides) body.shown_until = body.paused_until + 1;
  }
  body.target = nobody;
  body.engaged = false;
}

}  // namespace palestra::clash::ladder
