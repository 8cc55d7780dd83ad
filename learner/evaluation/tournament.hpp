#pragma once

#include "learner/evaluation/match.hpp"
#include "learner/league/meta_game.hpp"
#include "policies/contestant.hpp"

namespace palestra {

/// All against all. Each pair plays a match with a seed of its own: with one seed, the luck of the side that is named
/// first would be the same in every pair, and add up.
struct Tournament {
  static constexpr std::size_t most_players = 256;

  struct Row {
    Contestant player;
    double elo = 0;     ///< With the players' mean at 0.
    double margin = 0;  ///< Half its 95% interval.
    double nash_share = 0;
    /// The later rows whose ratings are within the noise of this one's.
    std::vector<std::size_t> level_with;
    std::optional<double> exploitability;  ///< Where that is exact and quick.
  };

  /// From the side of the row.
  struct Payoff {
    double win_rate = 0.5;
    double mean_return = 0;
    double share = 0.5;                    ///< Of the games or of the stakes, whichever the tournament goes by.
    std::array<double, 2> ci95{0.5, 0.5};  ///< Of that.
    double effective_games = 0;
    std::uint64_t seed = 0;

    bool is_within_noise() const { return ci95[0] <= 0.5 && 0.5 <= ci95[1]; }
  };

  bool by_stakes = false;
  std::int64_t games = 0;  ///< Of each pair.
  std::vector<Row> rows;   ///< The highest rated first.
  PairTable<Payoff> payoffs;
  std::vector<std::vector<std::size_t>> cycles;  ///< Of wins that are beyond the noise.
  std::int64_t dropped = 0;                      ///< Games that were lost with a host, and replaced.

  /// On every CPU. The players' names must differ. Gives nothing if it is stopped.
  static std::optional<Tournament> play(const std::vector<Contestant>& players, const GameEntry& game,
                                        const Ruleset& ruleset, const MatchOptions& options);

  /// How many games each pair can play in about so long, going by a short match.
  static std::int64_t games_within(std::chrono::duration<double> time, const std::vector<Contestant>& players,
                                   const GameEntry& game, const Ruleset& ruleset);
};

/// Whether a player may win most games of this match and yet lose, as in poker. The varied rewards of a larger
/// compiled-in game are taken for shaping.
bool is_for_stakes(const MatchResult& result, const GameEntry& game, const Ruleset& ruleset);

/// For a policy or a bot of a compiled-in game that is small enough to solve. Otherwise nothing.
std::optional<double> quick_exploitability(const Contestant& player, const GameEntry& game, const Ruleset& ruleset);

}  // namespace palestra
