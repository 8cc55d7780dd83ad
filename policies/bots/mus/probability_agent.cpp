#include "policies/bots/mus/probability_agent.hpp"

#include <cmath>

#include "policies/bots/mus/cards_agent.hpp"
#include "policies/bots/mus/counting_agent.hpp"
#include "policies/bots/mus/worlds.hpp"

namespace palestra::mus {
namespace {

/// A rival with one level of strength.
struct Reading {
  double weight;
  double refuses_bet;
  double refuses_ordago;
};

using Readings = std::array<Reading, Strengths::most_levels>;

Readings readings_of(int rival, const View& view, const Rivals& rivals, bool counting) {
  const Seat seat = rivals_of(view.seat)[rival];
  const Betting& betting = view.hand.betting();
  const Conduct conduct = Conduct::of(seat, view.hand);
  const int drawn = counting ? view.hand.thrown(seat) : 0;
  const double ordago_from = rivals.ordago_accepted_from();
  Readings readings{};
  for (int level = 0; const double held : Strengths::under(view.house).levels[view.hand.lance()]) {
    const double stays = betting.players.contains(seat) ? rivals.stays(rival, betting.stake, held) : 0;
    readings[level++] = {rivals.habits[rival].likelihood(conduct, held) * drawing_weight(drawn, held), 1 - stays,
                         reaches(held, ordago_from) ? 0.0 : 1.0};
  }
  return readings;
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
  const std::array readings = {readings_of(0, view, rivals, counting), readings_of(1, view, rivals, counting)};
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
    const Reading& one = readings[0][level_of[world[next]]];
    const Reading& another = readings[1][level_of[world[previous]]];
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
