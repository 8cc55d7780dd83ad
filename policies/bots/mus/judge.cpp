#include "policies/bots/mus/judge.hpp"

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

constexpr double close_gap = 1.5;
constexpr double clear_gap = 3;

}  // namespace

Ruling Judge::rule(const Candidates& candidates, double appetite, double certainty, Random& random) const {
  Ruling ruling;
  Candidates& ranked = ruling.ranked;
  for (Candidate candidate : candidates) {
    candidate.merit = candidate.ev - risk_aversion * (1.5 - appetite) * candidate.risk * (1 - certainty);
    auto place =
        std::ranges::find_if(ranked, [&](const Candidate& one) { return !reaches(one.merit, candidate.merit); });
    ranked.push_back(candidate);
    std::rotate(place, ranked.end() - 1, ranked.end());
  }
  const double gap = ranked.size() > 1 ? ranked.begin()[0].merit - ranked.begin()[1].merit : clear_gap;
  if (!reaches(gap, close_gap) && random.chance(slip_rate)) ruling.chosen = 1;
  ruling.confidence = std::clamp(0.5 * certainty + 0.5 * std::min(1.0, gap / clear_gap), 0.05, 0.99);
  return ruling;
}

}  // namespace palestra::mus
