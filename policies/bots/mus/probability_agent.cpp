#include "policies/bots/mus/probability_agent.hpp"

#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/worlds.hpp"

namespace palestra::mus {
namespace {

/// A rival with one level of strength.
struct Conduct {
  double weight;
  double refuses_bet;
  double refuses_ordago;
};

using Conducts = std::array<Conduct, Strengths::most_levels>;

Conducts conducts_of(int rival, const View& view, const Rivals& rivals, bool counting) {
  const Seat seat = rivals_of(view.seat)[rival];
  const int bets = view.hand.betting().bets[seat];
  const int drawn = counting ? view.hand.thrown(seat) : 0;
  const double bet_from = rivals.bet_accepted_from();
  const double ordago_from = rivals.ordago_accepted_from();
  Conducts conducts{};
  for (int level = 0; const double held : Strengths::under(view.house).levels[view.hand.lance()]) {
    conducts[level++] = {rivals.habits[rival].likelihood(bets, held) * drawing_weight(drawn, held),
                         reaches(held, bet_from) ? 0.0 : 1.0, reaches(held, ordago_from) ? 0.0 : 1.0};
  }
  return conducts;
}

/// The weight of some worlds, and of those among them that are won.
struct Tally {
  double all = 0;
  double won = 0;

  void add(double weight, double wins) {
    all += weight;
    won += weight * wins;
  }
  Prospect within(const Tally& whole) const { return {all / whole.all, all > 0 ? won / all : whole.won / whole.all}; }
};

}  // namespace

Odds estimate_odds(const View& view, const Rivals& rivals, int samples, bool counting, Random& random) {
  const Lance lance = view.hand.lance();
  const auto holdings = Ranking::under(view.house).holdings();
  const std::vector<std::uint8_t>& level_of = Strengths::under(view.house).level_of[lance];
  const std::array conducts = {conducts_of(0, view, rivals, counting), conducts_of(1, view, rivals, counting)};
  const auto [next, previous] = rivals_of(view.seat);
  const Seat partner = partner_of(view.seat);

  Worlds worlds(view, unseen_cards(view, counting));
  World world{};
  const auto standing = [&](Seat seat) {
    return holdings[world[seat]].order[lance] * seats - position_of(seat, view.hand.mano());
  };
  Tally every;
  Tally bet;
  Tally ordago;
  double values = 0;
  for (int sample = 0; sample < samples; ++sample) {
    if (!worlds.draw(world, random)) continue;
    const Conduct& one = conducts[0][level_of[world[next]]];
    const Conduct& another = conducts[1][level_of[world[previous]]];
    const double weight = one.weight * another.weight;
    const auto wins = static_cast<double>(std::max(standing(view.seat), standing(partner)) >
                                          std::max(standing(next), standing(previous)));
    every.add(weight, wins);
    bet.add(weight * (1 - one.refuses_bet * another.refuses_bet), wins);
    ordago.add(weight * (1 - one.refuses_ordago * another.refuses_ordago), wins);
    values += weight * wins * holdings[world[partner]].value(lance);
  }

  const double own_value = view.holding->value(lance);
  if (every.all == 0) {
    const double own = strength(*view.holding, lance);
    return {own, {0, own}, {0, own}, own_value};
  }
  return {every.won / every.all, bet.within(every), ordago.within(every),
          own_value + (every.won > 0 ? values / every.won : 0)};
}

double sampling_confidence(double chance, int samples) {
  return std::max(0.0, 1 - 4 * std::sqrt(std::max(0.0, chance * (1 - chance)) / samples));
}

}  // namespace palestra::mus
