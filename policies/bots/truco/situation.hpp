#pragma once

#include "engine/truco/pairs/view.hpp"
#include "engine/truco/view.hpp"

namespace palestra::truco {

/// What the scripted players read of a view, alone or in a pair. The seat is due to play a card or to make a call.
struct Situation {
  explicit Situation(const View& view);
  explicit Situation(const pairs::View& view);

  Cards dealt;
  MoveSet held;
  MoveSet legal;
  int need;
  int rivals_need;
  TrucoBet truco;
  SideBet side_bet;

  int trick;
  bool won_first;
  bool lost_first;
  MoveSet unanswered;      ///< Its own card in the unfinished trick, if it has played one.
  int led;                 ///< The best rival rank in that trick, or 0.
  bool highest_wins_hand;  ///< The rivals have played, and its highest card would end the hand in its favour.

  bool partner_wins = false;        ///< The partner's card is the best in the trick so far.
  pairs::Signs partner_holds;       ///< Signed, and not yet played.
  pairs::Signs partner_unanswered;  ///< Signed, and played in the unfinished trick.

  int deficit() const { return need - rivals_need; }
};

}  // namespace palestra::truco
