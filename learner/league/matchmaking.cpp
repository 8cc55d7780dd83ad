#include "learner/league/matchmaking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

namespace palestra {
namespace {

constexpr double least_priority = 0.01;
/// Strategies can beat one another in a circle, so games between the two outweigh what their ratings predict.
constexpr double games_that_ratings_are_worth = 50;

const Member* newest_rated(const League& league, bool exploiter) {
  for (const Member& member : std::views::reverse(league.members)) {
    if (member.rated && member.exploiter == exploiter) return &member;
  }
  return nullptr;
}

/// The newest rated snapshot's, against each member.
std::vector<double> win_rates(const League& league, const Ratings& ratings) {
  std::vector<double> rates(league.members.size(), 0.5);
  const Member* latest = newest_rated(league, false);
  const std::optional<double> own_elo = latest != nullptr ? ratings.find_elo(latest->name()) : std::nullopt;
  if (!own_elo) return rates;
  const std::map<std::string, Score> results = league.payoffs.results_of(latest->name());
  for (std::size_t i = 0; i < rates.size(); ++i) {
    const std::string name = league.members[i].name();
    const std::optional<double> elo = ratings.find_elo(name);
    if (!elo) continue;
    const auto met = results.find(name);
    const auto [games, points] = met != results.end() ? met->second : Score();
    rates[i] = (points + games_that_ratings_are_worth * expected_win_rate(*own_elo - *elo)) /
               (games + games_that_ratings_are_worth);
  }
  return rates;
}

}  // namespace

std::vector<double> priorities(const League& league, const Ratings& ratings, double exponent) {
  const double least = least_priority * std::pow(0.5, exponent);
  std::vector<double> weights = win_rates(league, ratings);
  for (double& weight : weights) weight = std::pow(1 - weight, exponent) + least;
  return weights;
}

std::vector<std::int64_t> draw_members(const League& league, std::vector<double> weights, int count, Random& random) {
  std::vector<std::int64_t> drawn;
  std::vector<double> sums(weights.size());
  while (std::ssize(drawn) < count) {
    std::partial_sum(weights.begin(), weights.end(), sums.begin());
    if (sums.empty() || sums.back() == 0) break;
    const auto index = std::ranges::upper_bound(sums, random.uniform() * sums.back()) - sums.begin();
    drawn.push_back(league.members.at(index).version);
    weights[index] = 0;
  }
  return drawn;
}

std::vector<std::int64_t> draw_residents(const League& league, std::vector<double> weights, int count, Random& random) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  const double offset = random.uniform();
  std::vector<std::int64_t> drawn;
  drawn.reserve(count);
  for (int place = 0; place < count; ++place) {
    const auto found = std::ranges::lower_bound(weights, (offset + place) / count * weights.back());
    drawn.push_back(league.members.at(found - weights.begin()).version);
  }
  return drawn;
}

std::int64_t least_useful(const League& league, const Ratings& ratings, double exponent) {
  const auto& members = league.members;
  std::vector<double> worth = priorities(league, ratings, exponent);
  worth.pop_back();
  const std::array kept = {league.strongest(ratings), league.newest(false), league.newest(true)};
  for (std::size_t i = 0; i < worth.size(); ++i) {
    const std::int64_t gap_left = members[i + 1].version - (i > 0 ? members[i - 1].version : 0);
    worth[i] *= static_cast<double>(gap_left) / static_cast<double>(members.back().version - members[i].version);
    if (std::ranges::count(kept, &members[i]) > 0) worth[i] = std::numeric_limits<double>::infinity();
  }
  return members[std::ranges::min_element(worth) - worth.begin()].version;
}

std::vector<std::int64_t> rivals_of_newest(const League& league, const Ratings& ratings, int count) {
  std::vector<std::int64_t> wanted;
  for (const Member* member : {newest_rated(league, false), league.strongest(ratings), newest_rated(league, true)}) {
    if (member != nullptr) wanted.push_back(member->version);
  }
  const std::int64_t newest = league.members.back().version;
  std::vector<double> rated(league.members.size());
  std::ranges::transform(league.members, rated.begin(), &Member::rated);
  Random random(derive_seed(league.random.state(), newest));
  std::ranges::copy(draw_members(league, rated, count + 1, random), std::back_inserter(wanted));

  std::vector<std::int64_t> rivals;
  for (const std::int64_t version : wanted) {
    const bool is_new = version != newest && std::ranges::find(rivals, version) == rivals.end();
    if (is_new && std::ssize(rivals) < count) rivals.push_back(version);
  }
  return rivals;
}

}  // namespace palestra
