#include "learner/evaluation/tournament.hpp"

#include <numeric>

#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/thread_pool.hpp"
#include "learner/evaluation/exploit.hpp"
#include "learner/league/ratings.hpp"
#include "policies/network/backend.hpp"

namespace palestra {
namespace {

/// Enough that no thread is left long with the last one.
constexpr std::int64_t parts_per_thread = 8;

/// Some of a pair's deals.
struct Part {
  std::size_t first;
  std::size_t second;
  std::uint64_t seed;
  std::int64_t first_deal;
  std::int64_t games;
  std::optional<MatchResult> result;
};

/// One match of an outside environment already has a host on each CPU.
int threads_for(const Ruleset& ruleset) { return ruleset.layout ? 1 : usable_cpus(); }

std::int64_t pairs_of(const std::vector<Contestant>& players) {
  return std::ssize(players) * (std::ssize(players) - 1) / 2;
}

/// A player with a memory learns as a match goes on, so its matches stay whole, and go first.
std::vector<Part> split(const std::vector<Contestant>& players, const GameEntry& game, const Ruleset& ruleset,
                        const MatchOptions& options) {
  const std::int64_t games = options.games;
  std::vector<bool> learns;
  learns.reserve(players.size());
  for (const Contestant& player : players)
    learns.push_back(!player.policy && make_player(player, game, ruleset)->memory() != nullptr);
  const int teams = ruleset.team_count();
  const std::int64_t wave = std::max(1, ruleset.matches_at_once / teams) * std::int64_t{teams};
  const std::int64_t even = games * pairs_of(players) / (parts_per_thread * threads_for(ruleset));
  const std::int64_t usual = threads_for(ruleset) == 1 ? games : (even / wave + 1) * wave;
  std::vector<Part> parts;
  for (std::size_t first = 0; first < players.size(); ++first) {
    for (std::size_t second = first + 1; second < players.size(); ++second) {
      const std::int64_t size = learns[first] || learns[second] ? games : usual;
      // Small enough for any reader of JSON.
      const std::uint64_t seed = derive_seed(derive_seed(options.seed, first), second) >> 12;
      for (std::int64_t done = 0; done < games; done += size)
        parts.push_back({first, second, seed, done / teams, std::min(size, games - done)});
    }
  }
  std::ranges::stable_partition(parts, [&](const Part& part) { return learns[part.first] || learns[part.second]; });
  return parts;
}

std::optional<MatchResult> play_pair(const Contestant& first, const Contestant& second, const GameEntry& game,
                                     const Ruleset& ruleset, const MatchOptions& options) {
  const auto one = make_player(first, game, ruleset);
  const auto other = make_player(second, game, ruleset);
  return play_match(ruleset, {Side{{first.name, one.get()}}, Side{{second.name, other.get()}}}, options);
}

PairTable<Tournament::Payoff> added_up(const std::vector<Part>& parts, std::size_t players,
                                       const Tournament& tournament) {
  PairTable<Tournament::Payoff> payoffs(players, std::vector<Tournament::Payoff>(players));
  PairTable<MatchResult> sums(players, std::vector<MatchResult>(players));
  for (const Part& part : parts) {
    const MatchResult& result = part.result.value();
    const double weight = static_cast<double>(part.games) / static_cast<double>(tournament.games);
    MatchResult& sum = sums[part.first][part.second];
    sum.score += result.score;
    sum.stakes += result.stakes;
    sum.mean_return += weight * result.mean_return;
    sum.rival_return += weight * result.rival_return;
    const PairedScore& score = tournament.by_stakes ? sum.stakes : sum.score;
    const auto [low, high] = score.ci95();
    const double games = score.effective_games();
    payoffs[part.first][part.second] = {sum.score.rate(), sum.mean_return, score.rate(), {low, high}, games, part.seed};
    payoffs[part.second][part.first] = {
        1 - sum.score.rate(), sum.rival_return, 1 - score.rate(), {1 - high, 1 - low}, games, part.seed};
  }
  return payoffs;
}

template <class T>
PairTable<T> each_of(const PairTable<Tournament::Payoff>& payoffs, const auto& figure) {
  PairTable<T> table;
  for (const auto& row : payoffs) std::ranges::transform(row, std::back_inserter(table.emplace_back()), figure);
  return table;
}

Ratings fitted(const std::vector<Contestant>& players, const PairTable<Tournament::Payoff>& payoffs) {
  Payoffs scores;
  for (std::size_t first = 0; first < players.size(); ++first) {
    for (std::size_t second = first + 1; second < players.size(); ++second) {
      const Tournament::Payoff& payoff = payoffs[first][second];
      scores.add(players[first].name, players[second].name,
                 {payoff.effective_games, payoff.effective_games * payoff.share});
    }
  }
  return {scores, players.front().name};
}

/// Returns, if it is they that count, go on the scale of win rates.
std::vector<double> nash_mixture_of(const Tournament& tournament) {
  double most = 1e-9;
  for (const auto& row : tournament.payoffs) {
    for (const Tournament::Payoff& payoff : row) most = std::max(most, std::abs(payoff.mean_return));
  }
  return nash_mixture(each_of<double>(tournament.payoffs, [&](const Tournament::Payoff& payoff) {
    return tournament.by_stakes ? (1 + payoff.mean_return / most) / 2 : payoff.win_rate;
  }));
}

void rate(std::vector<Tournament::Row>& rows, const Ratings& ratings) {
  const double part = 1.0 / static_cast<double>(rows.size());
  std::map<std::string, double> less_the_mean;
  double mean = 0;
  for (const Tournament::Row& row : rows) {
    less_the_mean[row.player.name] = -part;
    mean += part * ratings.elo(row.player.name);
  }
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const std::string& name = rows[place].player.name;
    auto weights = less_the_mean;
    weights[name] += 1;
    rows[place].elo = ratings.elo(name) - mean;
    rows[place].margin = ratings.margin_of(weights);
    for (std::size_t lower = place + 1; lower < rows.size(); ++lower) {
      const std::string& other = rows[lower].player.name;
      if (ratings.elo(name) - ratings.elo(other) > ratings.margin_of({{name, 1}, {other, -1}})) break;
      rows[place].level_with.push_back(lower);
    }
  }
}

}  // namespace

std::optional<Tournament> Tournament::play(const std::vector<Contestant>& players, const GameEntry& game,
                                           const Ruleset& ruleset, const MatchOptions& options) {
  std::vector<Part> parts = split(players, game, ruleset, options);
  run_jobs(parts.size(), threads_for(ruleset), [&](std::size_t index) {
    Part& part = parts[index];
    if (options.stop.stop_requested()) return;
    part.result =
        play_pair(players[part.first], players[part.second], game, ruleset,
                  {.games = part.games, .seed = part.seed, .stop = options.stop, .first_deal = part.first_deal});
  });
  if (options.stop.stop_requested()) return std::nullopt;

  Tournament tournament{.games = options.games};
  for (const Part& part : parts) {
    tournament.dropped += part.result.value().dropped;
    tournament.by_stakes |= is_for_stakes(part.result.value(), game, ruleset);
  }
  const auto payoffs = added_up(parts, players.size(), tournament);
  const Ratings ratings = fitted(players, payoffs);
  std::vector<std::size_t> order(players.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return ratings.elo(players[index].name); });
  for (const std::size_t index : order) {
    tournament.rows.push_back(
        {.player = players[index], .exploitability = quick_exploitability(players[index], game, ruleset)});
    auto& row = tournament.payoffs.emplace_back();
    for (const std::size_t rival : order) row.push_back(payoffs[index][rival]);
  }
  rate(tournament.rows, ratings);
  const auto mixture = nash_mixture_of(tournament);
  for (std::size_t place = 0; Row& row : tournament.rows) row.nash_share = mixture[place++];
  tournament.cycles =
      cycles_in(each_of<bool>(tournament.payoffs, [](const Payoff& payoff) { return payoff.ci95[0] > 0.5; }));
  return tournament;
}

std::int64_t Tournament::games_within(std::chrono::duration<double> time, const std::vector<Contestant>& players,
                                      const GameEntry& game, const Ruleset& ruleset) {
  constexpr std::int64_t trial = 64;
  constexpr double most = 10'000;
  const auto began = std::chrono::steady_clock::now();
  play_pair(players.front(), players.back(), game, ruleset, {.games = trial});
  const double trials = time / (std::chrono::steady_clock::now() - began) * threads_for(ruleset);
  const double games = std::clamp(trials * trial / static_cast<double>(pairs_of(players)), 2.0, most);
  const double unit = std::max(2.0, std::pow(10, std::floor(std::log10(games))));
  return std::llround(std::floor(games / unit) * unit);
}

bool is_for_stakes(const MatchResult& result, const GameEntry& game, const Ruleset& ruleset) {
  return result.stakes_vary() && ruleset.team_count() == 2 &&
         (ruleset.layout ? ruleset.traits.zero_sum : game.is_solved_exactly(ruleset));
}

std::optional<double> quick_exploitability(const Contestant& player, const GameEntry& game,
                                           const Ruleset& ruleset) try {
  if (ruleset.layout || !game.is_solved_exactly(ruleset)) return std::nullopt;
  return exact_exploitability(player, game, ruleset);
} catch (const UsageError&) {
  return std::nullopt;  // it gives no probabilities
}

}  // namespace palestra
