#include "policies/bots/mus/behaviour_agent.hpp"

#include <algorithm>
#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

constexpr double least_likelihood = 0.02;

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

}  // namespace

double Habits::bet_threshold() const {
  return std::clamp(0.7 - 0.8 * (aggression.value - 0.3) * aggression.confidence, 0.35, 0.9);
}

double Habits::likelihood(int bets, double strength) const {
  if (bets == 0) return 1;
  const double threshold = bet_threshold() + 0.1 * (bets - 1);
  const double bluffing = 0.5 * std::pow(std::max(least_likelihood, bluff.value), bets);
  const double assumed = bluffing + (1 - bluff.value) * logistic((strength - threshold) / 0.05);
  const double trust = 0.25 * std::min(bet_with_weak.confidence, bet_with_strong.confidence);
  const double between = std::clamp((strength - weak_below) / (strong_from - weak_below), 0.0, 1.0);
  const double observed = std::max(least_likelihood, std::lerp(bet_with_weak.value, bet_with_strong.value, between));
  return trust * observed * std::pow(assumed, bets - 1) + (1 - trust) * assumed;
}

double Rivals::bet_accepted_from() const {
  const double acceptance = (habits[0].acceptance.value + habits[1].acceptance.value) / 2;
  return std::clamp(0.55 - 0.6 * (acceptance - 0.45), 0.3, 0.9);
}

double Rivals::ordago_accepted_from() const { return std::min(0.95, bet_accepted_from() + 0.25); }

double Rivals::acceptance_confidence() const {
  return (habits[0].acceptance.confidence + habits[1].acceptance.confidence) / 2;
}

}  // namespace palestra::mus
