#include "policies/bots/mus/player_model.hpp"

#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

constexpr double prior_weight = 6;  ///< In trials.
constexpr double lasting_fade = 0.98;
constexpr double recent_fade = 0.6;
constexpr double forgotten_below = 1e-3;   ///< Trials.
constexpr double style_divergence = 0.03;  ///< Bits.

constexpr std::size_t place_of(auto kind) { return static_cast<std::size_t>(kind); }

Count sum_of(std::span<const Count> counts) {
  Count sum;
  for (const Count& count : counts) sum.add(count);
  return sum;
}

Estimate refined(Estimate estimate, const Count& count) {
  if (count.trials == 0) return estimate;
  return {count.rate(estimate.value, prior_weight), count.trials / (count.trials + prior_weight)};
}

void fade_all(std::span<Count> counts, double factor) {
  for (Count& count : counts) {
    count = count.trials * factor < forgotten_below ? Count{} : Count{count.successes * factor, count.trials * factor};
  }
}

double entropy(double chance) {
  const auto term = [](double share) { return share > 0 ? -share * std::log2(share) : 0; };
  return term(chance) + term(1 - chance);
}

double jensen_shannon(double one, double another) {
  return entropy((one + another) / 2) - (entropy(one) + entropy(another)) / 2;
}

}  // namespace

void Observations::add(const Deed& deed) {
  add_to_rates(deed);
  if (deed.in_betting() && !deed.waiting.ordago) add_to_tells(deed);
}

void Observations::add_to_rates(const Deed& deed) {
  const auto note = [&](Rate rate, bool success) {
    rates[place_of(rate)][deed.lance][place_of(deed.context)].add({success ? 1.0 : 0.0, 1});
  };
  if (!deed.in_betting()) return note(Rate::mus_rate, deed.act == Act::mus);

  const bool bets = is_bet(deed.act);
  const bool accepts = deed.act == Act::quiero;
  const bool weak = is_weak(deed.strength);
  note(Rate::ordago_rate, deed.act == Act::ordago);
  if (bets) note(Rate::bluff_frequency, weak);
  if (!deed.waiting.exists()) {
    note(Rate::aggression, bets);
    if (weak) note(Rate::bet_with_weak, bets);
    if (is_strong(deed.strength)) note(Rate::bet_with_strong, bets);
    return;
  }
  note(Rate::acceptance_rate, accepts);
  note(Rate::rejection_rate, deed.act == Act::no_quiero);
  note(Rate::raise_rate, bets);
  if (weak) note(Rate::accept_with_weak, accepts);
  if (accepts) note(Rate::risk_tolerance, !reaches(deed.strength, 0.5));
}

void Observations::add_to_tells(const Deed& deed) {
  const auto note = [&](Tendency habit, bool success) {
    tells[place_of(habit)][deed.lance].by_band[Tell::band_of(deed.strength)].add({success ? 1.0 : 0.0, 1});
  };
  if (!deed.waiting.exists()) {
    for (const Tendency habit : {Tendency::passes, Tendency::opens_low, Tendency::opens_high, Tendency::opens_ordago}) {
      note(habit, habit == habit_shown(deed.act, deed.amount, 0));
    }
    return;
  }
  note(Tendency::raises, deed.act == Act::envido);
  note(Tendency::raises_ordago, deed.act == Act::ordago);
  note(habit_tested(deed.waiting.stake_before), deed.act != Act::no_quiero);
}

void Observations::fade(double factor) {
  for (const Lance lance : lances) {
    for (auto& rate : rates) fade_all(rate[lance], factor);
    for (auto& tell : tells) fade_all(tell[lance].by_band, factor);
  }
}

Count Observations::overall(Rate rate) const {
  Count all;
  for (const auto& by_context : rates[place_of(rate)]) all.add(sum_of(by_context));
  return all;
}

Estimate Observations::estimate(Rate rate) const { return refined({rate_infos[place_of(rate)].prior}, overall(rate)); }

Estimate Observations::estimate(Rate rate, Lance lance, ScoreContext context) const {
  const auto& by_context = rates[place_of(rate)][lance];
  return refined(refined(estimate(rate), sum_of(by_context)), by_context[place_of(context)]);
}

void PlayerModel::add_game(std::span<const Deed> deeds) {
  ++games_;
  lasting_.fade(lasting_fade);
  recent_.fade(recent_fade);
  for (const Deed& deed : deeds) {
    lasting_.add(deed);
    recent_.add(deed);
  }
  if (has_changed_style()) lasting_.fade(0.5);
}

bool PlayerModel::has_changed_style() const {
  const auto has_changed = [&](Rate rate) {
    // Few recent trials are drawn towards the player's usual rate. Towards the prior, any extreme habit would look new.
    const double usual = lasting_.estimate(rate).value;
    const Count recent = recent_.overall(rate);
    return recent.trials >= prior_weight && jensen_shannon(usual, recent.rate(usual, prior_weight)) > style_divergence;
  };
  return std::ranges::any_of(std::array{Rate::aggression, Rate::bluff_frequency, Rate::acceptance_rate}, has_changed);
}

Habits PlayerModel::habits(Lance lance, ScoreContext context) const {
  const auto blend = [&](Rate rate) {
    const Estimate lasting = lasting_.estimate(rate, lance, context);
    const Estimate recent = recent_.estimate(rate, lance, context);
    return Estimate{std::lerp(lasting.value, recent.value, 0.5 * recent.confidence),
                    std::max(lasting.confidence, recent.confidence)};
  };
  Habits habits{blend(Rate::aggression), blend(Rate::bluff_frequency), blend(Rate::acceptance_rate)};
  std::ranges::transform(lasting_.tells, habits.tells.begin(), [&](const ByLance<Tell>& tell) { return tell[lance]; });
  return habits;
}

}  // namespace palestra::mus
