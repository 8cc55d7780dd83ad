#include "learner/experience.hpp"

#include <algorithm>
#include <functional>

#include "config/expect.hpp"

namespace palestra {
namespace {

/// Far beyond any honest figure, and far short of overflowing a float when squared and summed.
constexpr double largest = 1e9;
/// Two draws, each at the smallest probability that a float holds.
constexpr double least_log_probability = -250;

/// False for NaN too.
bool all_within(const auto& numbers, double least, double most) {
  return std::ranges::all_of(numbers, [&](double number) { return number >= least && number <= most; });
}

}  // namespace

Results& Results::operator+=(const Results& more) {
  std::ranges::transform(matches, more.matches, matches.begin(), std::plus());
  std::ranges::transform(points, more.points, points.begin(), std::plus());
  seats += more.seats;
  stats.resize(std::max(stats.size(), more.stats.size()));
  std::ranges::transform(stats, more.stats, stats.begin(), std::plus());
  return *this;
}

void Experience::clear() {
  decisions.clear();
  log_probabilities.clear();
  values.clear();
  rewards.clear();
  steps.clear();
  segments.clear();
  results = {};
}

void Experience::check(const Ruleset& ruleset) const {
  decisions.check(ruleset.encoding);
  expect(log_probabilities.size() == size() && values.size() == size() && rewards.size() == size() &&
             steps.size() == size(),
         "its columns differ in length");
  expect(all_within(log_probabilities, least_log_probability, 0), "a log-probability is out of range");
  expect(
      all_within(values, -largest, largest) && all_within(rewards, -largest, largest) && all_within(steps, 1, largest),
      "a value, reward or time is out of range");
  std::size_t covered = 0;
  for (const Segment& segment : segments) {
    expect(segment.length > 0 && segment.version >= 0 && std::abs(segment.next_value) <= largest,
           "a segment is invalid");
    covered += segment.length;
  }
  expect(covered == size(), "its segments do not cover its rows");
  expect(results.stats.size() == ruleset.stat_names.size() && all_within(results.stats, -largest, largest) &&
             all_within(results.matches, 0, largest) && all_within(results.points, 0, largest) &&
             all_within(std::array{results.seats}, 0, largest),
         "its results are invalid");
}

}  // namespace palestra
