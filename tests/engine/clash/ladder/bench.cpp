// Prints, as JSON, the speed of whole matches of random decks, and the cost of a tick with ten times their bodies.
#include <cstdio>
#include <ctime>

#include "engine/clash/ladder/read_rules.hpp"
#include "tests/engine/clash/ladder/random_play.hpp"

namespace palestra::clash::ladder {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

struct Timing {
  double seconds = 0;
  double ticks = 0;
  double body_ticks = 0;
  int most_bodies = 0;  ///< Of one seat.

  void count(const Battle& battle, int ticks_run) {
    ticks += ticks_run;
    body_ticks += ticks_run * battle.bodies.size();
    most_bodies = std::max({most_bodies, battle.count_bodies(0), battle.count_bodies(1)});
  }
  double bodies() const { return body_ticks / ticks; }
  double rate() const { return ticks / seconds; }
};

Timing time_matches(const Rules& rules, int matches) {
  Random random(1);
  Timing timing;
  const double start = cpu_seconds();
  for (int i = 0; i < matches; ++i) {
    Match match(rules, {random_deck(rules, random), random_deck(rules, random)});
    while (!match.battle().over) {
      const int before = match.battle().tick;
      for (const Seat seat : {0, 1}) tap_at_random(match, seat, random);
      match.run(ticks_per_second);
      timing.count(match.battle(), match.battle().tick - before);
    }
  }
  timing.seconds = cpu_seconds() - start;
  return timing;
}

/// Twice a second, it mends the towers and plays random troops until each seat has half of the bodies.
Timing time_crowd(const Rules& rules, int bodies, int battles) {
  constexpr int stride = ticks_per_second / 2;
  Random random(2);
  Timing timing;
  const double start = cpu_seconds();
  for (int i = 0; i < battles; ++i) {
    for (Battle battle(rules); battle.tick < rules.regular_ticks && !battle.over;) {
      for (int tower = 0; tower < tower_count; ++tower) battle.bodies[tower].hp = never / 2;
      for (const Seat seat : {0, 1}) {
        while (2 * battle.count_bodies(seat) < bodies) {
          const Card& card = rules.card(random.below(static_cast<int>(rules.set->cards.size())));
          const Tile tile{random.below(columns), 1 + random.below(14)};
          if (!card.is_spell() && card.footprint() == 0) battle.play(seat, card, seen_by(seat, tile.centre()));
        }
      }
      battle.run(stride);
      timing.count(battle, stride);
    }
  }
  timing.seconds = cpu_seconds() - start;
  return timing;
}

/// Each takes the fastest of several rounds, since other programs can only slow a round down.
void report() {
  constexpr int rounds = 12;
  const Rules rules = load_rules();
  Timing matches = time_matches(rules, 100);
  const auto tenfold = [](double bodies) { return static_cast<int>(std::lround(10 * bodies)); };
  // Ten times the troops and buildings; and ten times the bodies, counting the towers too.
  const std::array sizes{tenfold(matches.bodies() - tower_count) + tower_count, tenfold(matches.bodies())};
  std::array crowds{time_crowd(rules, sizes[0], 3), time_crowd(rules, sizes[1], 3)};
  for (int round = 1; round < rounds; ++round) {
    matches.seconds = std::min(matches.seconds, time_matches(rules, 100).seconds);
    for (const int i : {0, 1}) crowds[i].seconds = std::min(crowds[i].seconds, time_crowd(rules, sizes[i], 3).seconds);
  }
  std::printf(R"({"ticks_per_second": %.0f, "bodies": %.1f, "most_of_a_seat": %d, )"
              R"("crowd_bodies": [%.0f, %.0f], "crowd_cost": [%.1f, %.1f]})"
              "\n",
              matches.rate(), matches.bodies(), matches.most_bodies, crowds[0].bodies(), crowds[1].bodies(),
              matches.rate() / crowds[0].rate(), matches.rate() / crowds[1].rate());
}

}  // namespace
}  // namespace palestra::clash::ladder

int main() { palestra::clash::ladder::report(); }
