#include "learner/rollout/zero_sum.hpp"

#include <cmath>

#include "policies/contestant.hpp"

namespace palestra {

bool is_zero_sum(const Ending& ending, const EnvSpec& spec) {
  constexpr double rounding = 1e-6;
  const double first = ending.earned[0];
  for (Seat seat = 1; seat < spec.info.seats; ++seat) {
    const double expected = spec.seat_teams[seat] == spec.seat_teams[0] ? first : -first;
    if (std::abs(ending.earned[seat] - expected) > rounding * (1 + std::abs(first))) return false;
  }
  return true;
}

bool is_zero_sum(const GameEntry& game, const Ruleset& ruleset) {
  if (ruleset.team_count() != teams || ruleset.info.seats > max_seats) return false;
  if (ruleset.layout) return ruleset.traits.zero_sum;
  constexpr int matches = 8;
  constexpr int most_rounds = 100'000;
  const auto player = Contestant{.bot = "random"}.make_bot(game.under(ruleset));
  const auto env = ruleset.make_env(matches);
  for (int match = 0; match < matches; ++match) env->reset(match, match, derive_seed(match, 1));
  std::vector<Turn> turns;
  std::vector<Ending> endings;
  for (int round = 0; round == 0 || (round < most_rounds && !turns.empty()); ++round) {
    env->advance(turns, endings);
    if (!std::ranges::all_of(endings, [&](const Ending& ending) { return is_zero_sum(ending, ruleset); })) return false;
    player->play(*env, turns);
  }
  return true;
}

}  // namespace palestra
