#include "engine/mus/count.hpp"

namespace palestra::mus {

Holders holders_among(const Holdings& holdings) {
  Holders holders;
  for (const Seat seat : everybody) {
    if (holdings[seat]->has_pares()) holders.pares = holders.pares.with(seat);
    if (holdings[seat]->has_juego()) holders.juego = holders.juego.with(seat);
  }
  return holders;
}

Seat best_seat(Lance lance, const Holdings& holdings, Seat mano) {
  Seat best = nobody;
  int highest = 0;
  for (int position = 0; position < seats; ++position) {
    const Seat seat = after(mano, position);
    const int order = holdings[seat]->order[lance];
    best = order > highest ? seat : best;
    highest = std::max(highest, order);
  }
  return best;
}

std::optional<Award> award_at_count(Lance lance, const Hand& hand, const Holdings& holdings) {
  if (lance == Lance::punto && std::ranges::any_of(holdings, &Holding::has_juego)) return std::nullopt;
  const Betting& betting = hand.betting(lance);
  const bool refused = betting.state == Betting::State::refused;
  const int stake = betting.state == Betting::State::accepted ? betting.stake : 0;
  const Seat winner = refused ? betting.bettor : best_seat(lance, holdings, hand.mano());
  if (winner == nobody) return std::nullopt;

  if (lance <= Lance::chica) return refused ? std::nullopt : std::optional(Award{team_of(winner), std::max(1, stake)});
  if (lance == Lance::punto) return Award{team_of(winner), stake + 1};
  return Award{team_of(winner), stake + holdings[winner]->value(lance) + holdings[partner_of(winner)]->value(lance)};
}

Scores after_count(Scores scores, int target, const Hand& hand, const Holdings& holdings) {
  for (const Lance lance : lances) {
    const auto award = award_at_count(lance, hand, holdings);
    if (!award) continue;
    scores[award->team] = std::min(target, scores[award->team] + award->tantos);
    if (scores[award->team] == target) break;
  }
  return scores;
}

}  // namespace palestra::mus
