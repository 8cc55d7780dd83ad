#include "policies/adaptation.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "policies/level.hpp"

namespace palestra {
namespace {

// Steps start long, to find a newcomer's level in a few matches. They never vanish, since people improve.
constexpr double first_step = 0.3;
constexpr double least_step = 0.05;
constexpr double matches_to_halve_the_step = 6;

MatchOutcome outcome_named(const std::string& text) {
  const std::string word = lower_case(trim(text));
  if (word == "win") return MatchOutcome::win;
  if (word == "loss") return MatchOutcome::loss;
  expect(word == "draw", "a result in 'adaptation.results' must be win, loss or draw, not ", quote(text));
  return MatchOutcome::draw;
}

}  // namespace

Adaptation Adaptation::read(const Json& json) {
  Adaptation adaptation;
  if (json.is_null()) return adaptation;
  check_keys(json, "adaptation", {"level", "matches", "results"});
  if (json.contains("level")) {
    const Json& level = json["level"];
    expect(level.is_number() && level.get<double>() >= lowest_level && level.get<double>() <= expert_level,
           "'adaptation.level' must be a number from -1 to 1");
    adaptation.level = level.get<double>();
  }
  if (json.contains("matches")) adaptation.matches = as_integer(json["matches"], "adaptation.matches", 0, most_matches);
  if (json.contains("results")) {
    for (const Json& result : as_list(json["results"], "adaptation.results", 0, most_results))
      adaptation.add(outcome_named(as_text(result, "adaptation.results")));
  }
  return adaptation;
}

Json Adaptation::write() const { return {{"level", level}, {"matches", matches}, {"results", Json::array()}}; }

void Adaptation::add(MatchOutcome outcome) {
  const double step = std::max(least_step, first_step / (1 + static_cast<double>(matches) / matches_to_halve_the_step));
  level = std::clamp(rounded(level + step * static_cast<double>(outcome)), lowest_level, expert_level);
  matches = std::min(matches + 1, most_matches);
}

}  // namespace palestra
