#include "policies/bots/mus/deeds.hpp"

#include "policies/bots/mus/cards_agent.hpp"

namespace palestra::mus {
namespace {

Scores scores_during(Lance lance, const Showdown& shown) {
  Scores scores = shown.scores_before;
  for (const Lance earlier : lances) {
    const Betting& betting = shown.hand.betting(earlier);
    if (earlier < lance && betting.state == Betting::State::refused) scores[team_of(betting.bettor)] += betting.forfeit;
  }
  return scores;
}

}  // namespace

void add_deeds(const Showdown& shown, int target, std::vector<Deed>& deeds) {
  ByLance<Waiting> bets{};
  for (const Said said : shown.hand.moves()) {
    if (said.act == Act::descarte) continue;
    const Team team = team_of(said.seat);
    Waiting& waiting = bets[said.lance];
    deeds.push_back({.seat = said.seat,
                     .act = said.act,
                     .amount = said.amount,
                     .lance = said.lance,
                     .waiting = waiting,
                     .context = score_context(scores_during(said.lance, shown), team, target),
                     .strength = strength(*shown.holdings[said.seat], said.lance),
                     .best_cards = team_of(best_seat(said.lance, shown.holdings, shown.hand.mano())) == team});
    if (is_bet(said.act)) waiting = {waiting.stake + said.amount, waiting.stake, said.act == Act::ordago};
  }
}

}  // namespace palestra::mus
