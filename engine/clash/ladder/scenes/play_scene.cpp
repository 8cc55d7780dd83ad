#include "engine/clash/ladder/scenes/scene.hpp"

namespace palestra::clash::ladder {
namespace {

/// The living bodies that a check is about.
struct Tally {
  int count = 0;
  int hp = 0;
  int shield = 0;
  bool hurt = false;
  bool awake = false;
  Vec position{};
};

Tally tally(const Battle& battle, const Check& check, bool turned) {
  const Seat seat = turned ? enemy_of(check.seat) : check.seat;
  Tally sum;
  for (const Body& body : battle.bodies) {
    if (check.unit != nullptr ? body.unit != check.unit || body.seat != seat
                              : &body != &battle.tower(seat, check.tower)) {
      continue;
    }
    sum.hurt = sum.hurt || body.hp < body.unit->hp;
    if (!body.alive()) continue;
    ++sum.count;
    sum.hp += body.hp;
    sum.shield += body.shield;
    sum.awake = body.active_from <= battle.tick;
    sum.position = seen_by(turned ? 1 : 0, body.position);
  }
  return sum;
}

std::optional<double> read_off(const Battle& battle, const Check& check, const Tally& sum) {
  using enum Check::Measure;
  switch (check.measure) {
    case count: return sum.count;
    case hp: return sum.hp;
    case shield: return sum.shield;
    case tower_damage: return battle.tower(0, check.tower).unit->hp - sum.hp;
    case awake: return sum.awake ? 1 : 0;
    default:
      if (sum.count != 1) return std::nullopt;
      return (check.measure == x ? sum.position.x : sum.position.y) / double{tile_size};
  }
}

/// Follows one check through a scene.
struct Observer {
  std::optional<double> result;
  int most_seen = 0;

  void observe(const Battle& battle, const Check& check, int tick, bool turned) {
    if (check.is_time() ? result.has_value() : tick != check.tick) return;
    const Tally sum = tally(battle, check, turned);
    if (!check.is_time()) {
      result = read_off(battle, check, sum);
      return;
    }
    // A body that dies of its first hit was below full hp too.
    const bool came =
        check.measure == Check::Measure::gone_at ? most_seen > 0 && sum.count == 0 : sum.hurt || sum.count < most_seen;
    if (came) result = tick / double{ticks_per_second};
    most_seen = std::max(most_seen, sum.count);
  }
};

}  // namespace

bool Check::accepts(std::optional<double> result) const {
  constexpr double rounding = 1e-9;
  return result && std::abs(*result - value) <= tolerance + rounding;
}

std::vector<std::optional<double>> play_scene(const Rules& rules, const Scene& scene, bool turned) {
  Battle battle(rules);
  std::vector<Observer> observers(scene.checks.size());
  for (int tick = 0; tick <= scene.ticks; ++tick) {
    for (const Scene::Play& play : scene.plays) {
      if (play.tick != tick || battle.over) continue;
      battle.play(turned ? enemy_of(play.seat) : play.seat, *play.card, seen_by(turned ? 1 : 0, play.point));
    }
    for (std::size_t i = 0; i < observers.size(); ++i) observers[i].observe(battle, scene.checks[i], tick, turned);
    battle.run(1);
  }
  std::vector<std::optional<double>> results(observers.size());
  std::ranges::transform(observers, results.begin(), &Observer::result);
  return results;
}

}  // namespace palestra::clash::ladder
