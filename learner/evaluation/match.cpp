#include "learner/evaluation/match.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "learner/evaluation/statistics.hpp"
#include "learner/evaluation/waves.hpp"

namespace palestra {
namespace {

constexpr double z = 1.959964;

/// The game's own counts, for each side.
class StatSums {
 public:
  explicit StatSums(const EnvSpec& spec) { totals_.fill(std::vector<double>(spec.stat_names.size())); }

  void add(const VectorEnv& env, int env_id, Seat seat, int side) {
    env.add_stats(env_id, seat, totals_[side]);
    ++seats_[side];
  }

  std::array<std::vector<double>, 2> means() && {
    for (const int side : {0, 1}) {
      for (double& total : totals_[side]) total /= seats_[side];
    }
    return std::move(totals_);
  }

 private:
  std::array<std::vector<double>, 2> totals_;
  std::array<double, 2> seats_{};
};

void add_stakes(std::span<const Ending> endings, const Ruleset& ruleset, const Seating& seating, MatchResult& result) {
  double won = 0;
  double staked = 0;
  for (const Ending& ending : endings) {
    const Team team = seating.first_team(ending.env_id);
    const double earned = ruleset.return_of(ending, team);
    const double stake = std::abs(earned);
    won += std::max(earned, 0.0);
    staked += stake;
    if (stake > 0)
      result.stake_range = {std::min(result.stake_range[0], stake), std::max(result.stake_range[1], stake)};
    if (team == seating.rotation() - 1 || &ending == &endings.back())
      result.stakes.add_deal(std::exchange(won, 0), std::exchange(staked, 0));
  }
}

std::optional<MatchResult> play_against(const Ruleset& ruleset, const std::array<Side, 2>& sides,
                                        const MatchOptions& options) {
  const int count = ruleset.team_count();
  const Seating seating(sides, ruleset, count);
  MatchResult result{.games = options.games, .win_rate_by_team = std::vector<double>(count)};
  StatSums stats(ruleset);
  PairedScore& score = result.score;
  const auto played = play_waves(ruleset, seating, options, [&](std::span<const Ending> endings, const VectorEnv& env) {
    add_stakes(endings, ruleset, seating, result);
    for (double of_deal = 0; const Ending& ending : endings) {
      const Team team = seating.first_team(ending.env_id);
      const double points = ruleset.points(ending, team);
      result.draws += ending.winner ? 0 : 1;
      result.win_rate_by_team[team] += points;
      for (Team any = 0; any < count; ++any) {
        (any == team ? result.mean_return : result.rival_return) += ruleset.return_of(ending, any);
      }
      for (Seat seat = 0; seat < ruleset.info.seats; ++seat)
        stats.add(env, ending.env_id, seat, seating.side_at(ending.env_id, seat));
      of_deal += points;
      if (team == count - 1 || &ending == &endings.back()) score.add_deal(std::exchange(of_deal, 0), team + 1);
    }
  });
  if (!played) return std::nullopt;
  const auto games = static_cast<double>(result.games);
  result.decisions = played->decisions;
  result.dropped = played->dropped;
  result.mean_return /= games;
  result.rival_return /= games * (count - 1);
  for (Team team = 0; team < count; ++team)
    result.win_rate_by_team[team] /= std::max(1.0, std::ceil((games - team) / count));
  result.stats = std::move(stats).means();
  result.win_rate = score.rate();
  result.ci95 = score.ci95();
  return result;
}

std::optional<MatchResult> play_apart(const Ruleset& ruleset, const std::array<Side, 2>& sides,
                                      const MatchOptions& options) {
  MatchResult result{.games = options.games};
  StatSums stats(ruleset);
  std::array<std::vector<double>, 2> returns;
  for (const int side : {0, 1}) {
    const Seating seating({sides[side]}, ruleset, 1);
    const auto played =
        play_waves(ruleset, seating, options, [&](std::span<const Ending> endings, const VectorEnv& env) {
          for (const Ending& ending : endings) {
            returns[side].push_back(ruleset.return_of(ending, 0));
            for (Seat seat = 0; seat < ruleset.info.seats; ++seat) stats.add(env, ending.env_id, seat, side);
          }
        });
    if (!played) return std::nullopt;
    result.decisions += played->decisions;
    result.dropped += played->dropped;
  }
  PairedScore& score = result.score;
  for (auto theirs = returns[1].begin(); const double own : returns[0]) {
    result.mean_return += own / static_cast<double>(result.games);
    result.rival_return += *theirs / static_cast<double>(result.games);
    result.draws += own == *theirs ? 1 : 0;
    score.add_deal(own == *theirs ? 0.5 : static_cast<double>(own > *theirs), 1);
    ++theirs;
  }
  result.stats = std::move(stats).means();
  result.win_rate = score.rate();
  result.win_rate_by_team = {result.win_rate};
  result.ci95 = score.ci95();
  return result;
}

}  // namespace

std::optional<MatchResult> play_match(const Ruleset& ruleset, const std::array<Side, 2>& sides,
                                      const MatchOptions& options) {
  return (ruleset.team_count() == 1 ? play_apart : play_against)(ruleset, sides, options);
}

std::optional<Returns> measure_returns(const Ruleset& ruleset, Player& player, const MatchOptions& options) {
  Returns returns{.games = options.games, .means = std::vector<double>(ruleset.info.seats)};
  double played = 0;
  std::vector<double> sums(ruleset.info.seats);  // which are exact for whole returns, as a running mean is not
  double scatter = 0;                            // of seat 0's, by Welford's method
  const auto add = [&](std::span<const Ending> endings, const VectorEnv& /*env*/) {
    for (const Ending& ending : endings) {
      const double surprise = ending.earned[0] - returns.means[0];
      ++played;
      for (Seat seat = 0; seat < ruleset.info.seats; ++seat)
        returns.means[seat] = (sums[seat] += ending.earned[seat]) / played;
      scatter += surprise * (ending.earned[0] - returns.means[0]);
    }
  };
  const auto totals = play_waves(ruleset, Seating({Side{{"A", &player}}}, ruleset, 1), options, add);
  if (!totals) return std::nullopt;
  returns.dropped = totals->dropped;
  const double freedom = std::max(1.0, played - 1);
  const double reach = t95(freedom) * std::sqrt(scatter / freedom / played);
  returns.ci95 = {returns.means[0] - reach, returns.means[0] + reach};
  return returns;
}

std::optional<MatchResult> play_match(const Ruleset& ruleset, Player& first, Player& second,
                                      const MatchOptions& options) {
  return play_match(ruleset, {Side{{"A", &first}}, Side{{"B", &second}}}, options);
}

void PairedScore::add_deal(double points, double games) {
  ++deals_;
  games_ += games;
  points_ += points;
  points_squared_ += points * points;
  points_by_games_ += points * games;
  games_squared_ += games * games;
}

PairedScore& PairedScore::operator+=(const PairedScore& other) {
  deals_ += other.deals_;
  games_ += other.games_;
  points_ += other.points_;
  points_squared_ += other.points_squared_;
  points_by_games_ += other.points_by_games_;
  games_squared_ += other.games_squared_;
  return *this;
}

double PairedScore::effective_games() const {
  const double p = rate();
  const double scatter = points_squared_ - 2 * p * points_by_games_ + p * p * games_squared_;
  // Where every deal came out the same there is no variance to go by, and a deal counts as one game.
  return scatter > 1e-9 ? p * (1 - p) * games_ * games_ / scatter : deals_;
}

std::array<double, 2> PairedScore::ci95() const {
  const double p = rate();
  const double n = effective_games();
  const double centre = (p + z * z / (2 * n)) / (1 + z * z / n);
  const double reach = z * std::sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {std::clamp(centre - reach, 0.0, p), std::clamp(centre + reach, p, 1.0)};
}

}  // namespace palestra
