#include "policies/bots/truco/situation.hpp"

namespace palestra::truco {
namespace {

/// The seat's card in the unfinished trick, if it has played one.
std::span<const Card> unanswered_of(const auto& tricks, Seat seat) {
  return tricks.played(seat).subspan(std::min<std::size_t>(tricks.current(), tricks.played(seat).size()));
}

MoveSet set_of(std::span<const Card> cards) {
  MoveSet set;
  for (const Card card : cards) set = set.with(playing(card));
  return set;
}

bool wins_hand_with_highest(auto tricks, Seat seat, MoveSet held) {
  if (tricks.turn() != seat) return false;
  tricks.play(card_of(held.highest()));
  return tricks.winner() == team_of(seat);
}

bool took_first(const auto& tricks, Team team) { return tricks.current() > 0 && tricks.taker(0) == team; }

}  // namespace

Situation::Situation(const View& view)
    : dealt(view.dealt),
      held(view.held()),
      legal(view.legal()),
      need(view.need(view.seat)),
      rivals_need(view.need(view.opponent())),
      truco(view.hand.truco()),
      side_bet(view.hand.side_bet()),
      trick(view.hand.tricks().current()),
      won_first(took_first(view.hand.tricks(), view.seat)),
      lost_first(took_first(view.hand.tricks(), view.opponent())),
      unanswered(set_of(unanswered_of(view.hand.tricks(), view.seat))),
      led(view.hand.tricks().rank_in(trick, view.opponent())),
      highest_wins_hand(led > 0 && wins_hand_with_highest(view.hand.tricks(), view.seat, held)) {}

Situation::Situation(const pairs::View& view)
    : dealt(view.dealt),
      held(view.held()),
      legal(view.legal()),
      need(view.need(view.team())),
      rivals_need(view.need(view.rivals())),
      truco(view.hand.truco()),
      side_bet(view.hand.side_bet()),
      trick(view.hand.tricks().current()),
      won_first(took_first(view.hand.tricks(), view.team())),
      lost_first(took_first(view.hand.tricks(), view.rivals())),
      unanswered(set_of(unanswered_of(view.hand.tricks(), view.seat))),
      led(view.hand.tricks().best_of(view.rivals())),
      highest_wins_hand(led > 0 && wins_hand_with_highest(view.hand.tricks(), view.seat, held)),
      partner_wins(view.hand.tricks().rank_in(trick, view.partner()) > led),
      partner_holds(view.signs_standing(view.partner())) {
  const pairs::Signs played = pairs::Signs::telling(unanswered_of(view.hand.tricks(), view.partner()));
  if (played.without(view.senas.signs[view.partner()]).empty()) partner_unanswered = played;
}

}  // namespace palestra::truco
