#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <functional>
#include <stop_token>

#include "engine/ruleset.hpp"
#include "policies/player.hpp"

namespace palestra {

struct NamedPlayer {
  std::string name;  ///< What records, and players with a memory, know it by.
  Player* player;
};

/// A team, in the order of its seats. A single entrant takes them all.
using Side = std::vector<NamedPlayer>;

struct MatchOptions {
  std::int64_t games = 1000;
  std::uint64_t seed = 1;
  /// If set, gets each game's record in order, and the team that the first side had.
  std::function<void(Record, Team)> on_record;
  std::stop_token stop;
  /// It gives up then, as if it were stopped.
  std::chrono::steady_clock::time_point deadline = std::chrono::steady_clock::time_point::max();
  std::int64_t first_deal = 0;  ///< For a part of a longer match.
};

/// A win rate over deals of a few games each, whose games are not independent.
class PairedScore {
 public:
  void add_deal(double points, double games);
  PairedScore& operator+=(const PairedScore& other);

  double rate() const { return games_ > 0 ? points_ / games_ : 0.5; }
  /// As many independent games as would give the variance that was seen between deals.
  double effective_games() const;
  /// Wilson's interval, for that many.
  std::array<double, 2> ci95() const;

 private:
  double deals_ = 0;
  double games_ = 0;
  double points_ = 0;
  double points_squared_ = 0;
  double points_by_games_ = 0;
  double games_squared_ = 0;
};

/// From the first side's point of view. A draw counts a half.
struct MatchResult {
  std::int64_t games = 0;
  std::int64_t draws = 0;
  std::int64_t decisions = 0;  ///< Of both sides.
  std::int64_t dropped = 0;    ///< Games that were lost with a host, and replaced.
  double win_rate = 0;
  std::array<double, 2> ci95{};
  double mean_return = 0;
  double rival_return = 0;  ///< The second side's.
  std::vector<double> win_rate_by_team;
  std::array<std::vector<double>, 2> stats;  ///< For each side, a seat's mean in a game; as `Ruleset::stat_names`.
  PairedScore score;
  PairedScore stakes;  ///< The same, with each game weighted by the size of the first side's return.
  std::array<double, 2> stake_range{HUGE_VAL, 0};  ///< The least and the most of those that were above 0.

  /// Whether some wins were worth more than others, as in poker.
  bool stakes_vary() const { return stake_range[1] > 1.001 * stake_range[0]; }
};

/// Plays each deal once for each team, with the first side as that team and the second as all the others, so that the
/// luck of the cards largely cancels. If there is one team, each side plays the deal alone, and the higher return wins.
/// A player with a memory learns as the match goes on. Gives nothing if it is stopped.
std::optional<MatchResult> play_match(const Ruleset& ruleset, const std::array<Side, 2>& sides,
                                      const MatchOptions& options);

/// Between two players, named A and B.
std::optional<MatchResult> play_match(const Ruleset& ruleset, Player& first, Player& second,
                                      const MatchOptions& options);

/// Of a player that has every seat.
struct Returns {
  std::int64_t games = 0;
  std::vector<double> means;     ///< By seat.
  std::array<double, 2> ci95{};  ///< Of seat 0's.
  std::int64_t dropped = 0;
};

/// Gives nothing if it is stopped.
std::optional<Returns> measure_returns(const Ruleset& ruleset, Player& player, const MatchOptions& options);

}  // namespace palestra
