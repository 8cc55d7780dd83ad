#include "policies/bots/mus/behaviour_agent.hpp"

#include <algorithm>
#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

constexpr double least_bluff_rate = 0.02;
/// No move is ruled out. The assumed chances are rough, and that of a pass can even be below 0.
constexpr double least_chance = 1e-4;
/// In trials: what an assumption weighs in one band of a tell, and what half confidence in a whole tell takes.
constexpr double assumption_weight = 2;
constexpr double half_confidence = 12;

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// For so many bets, from a player who bluffs at some rate and otherwise bets above a threshold.
double assumed_likelihood(const Habits& habits, int bets, double strength) {
  if (bets == 0) return 1;
  const double threshold = habits.bet_threshold() + 0.1 * (bets - 1);
  const double bluffing = 0.5 * std::pow(std::max(least_bluff_rate, habits.bluff.value), bets);
  return bluffing + (1 - habits.bluff.value) * logistic((strength - threshold) / 0.05);
}

/// A tell's starting point. The shares split the assumed bets among their kinds.
double assumed_chance(const Habits& habits, Tendency habit, double strength) {
  const double opens = assumed_likelihood(habits, 1, strength);
  switch (habit) {
    case Tendency::passes: return 1 - opens;
    case Tendency::opens_low: return 0.6 * opens;
    case Tendency::opens_high: return 0.3 * opens;
    case Tendency::opens_ordago: return 0.1 * assumed_likelihood(habits, 2, strength);
    case Tendency::raises: return 0.4 * assumed_likelihood(habits, 2, strength);
    default: return 0.1 * assumed_likelihood(habits, 2, strength);
  }
}

double observed_likelihood(const Habits& habits, const Conduct& conduct, double strength) {
  double likelihood = 1;
  for (std::size_t i = 0; i < conduct.shown.size(); ++i) {
    if (conduct.shown[i] == 0) continue;
    const double chance = habits.tells[i].chance(strength, assumed_chance(habits, static_cast<Tendency>(i), strength));
    likelihood *= std::pow(std::max(least_chance, chance), conduct.shown[i]);
  }
  return likelihood;
}

}  // namespace

int Tell::band_of(double strength) {
  return static_cast<int>(std::ranges::count_if(band_starts, [&](double start) { return reaches(strength, start); }));
}

double Tell::chance(double strength, double assumed) const {
  return by_band[band_of(strength)].rate(assumed, assumption_weight);
}

double Tell::confidence() const {
  Count all;
  for (const Count& band : by_band) all.add(band);
  return all.trials / (all.trials + half_confidence);
}

Conduct Conduct::of(Seat seat, const Hand& hand) {
  Conduct conduct{.bets = hand.betting().bets[seat]};
  int stake = 0;
  for (const Said said : hand.moves()) {
    if (said.lance != hand.lance() || (said.act != Act::paso && !is_bet(said.act))) continue;
    if (Seat{said.seat} == seat) ++conduct.shown[static_cast<int>(habit_shown(said.act, said.amount, stake))];
    stake += said.amount;
  }
  return conduct;
}

double Habits::bet_threshold() const {
  return std::clamp(0.7 - 0.8 * (aggression.value - 0.3) * aggression.confidence, 0.35, 0.9);
}

double Habits::likelihood(const Conduct& conduct, double strength) const {
  const double assumed = assumed_likelihood(*this, conduct.bets, strength);
  const double trust = tell(Tendency::passes).confidence();
  return trust == 0 ? assumed
                    : std::pow(assumed, 1 - trust) * std::pow(observed_likelihood(*this, conduct, strength), trust);
}

double Rivals::bet_accepted_from() const {
  const double acceptance = (habits[0].acceptance.value + habits[1].acceptance.value) / 2;
  return std::clamp(0.55 - 0.6 * (acceptance - 0.45), 0.3, 0.9);
}

double Rivals::ordago_accepted_from() const { return std::min(0.95, bet_accepted_from() + 0.25); }

double Rivals::stays(int rival, int stake, double strength) const {
  return habits[rival].tell(habit_tested(stake)).chance(strength, reaches(strength, bet_accepted_from()) ? 1 : 0);
}

double Rivals::acceptance_confidence(int stake) const {
  return (habits[0].tell(habit_tested(stake)).confidence() + habits[1].tell(habit_tested(stake)).confidence()) / 2;
}

}  // namespace palestra::mus
