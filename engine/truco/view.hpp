#pragma once

#include "engine/truco/hand.hpp"

namespace palestra::truco {

/// All that one seat may know: its own cards, and what is public.
struct View {
  const Rules* rules;
  Seat seat;
  Scores scores;
  Cards dealt;
  Hand hand;

  Seat opponent() const { return other(seat); }
  MoveSet held() const { return hand.unplayed(dealt); }

  /// The points that a seat still lacks.
  int need(Seat whose) const { return rules->target - scores[whose]; }

  /// None unless the seat is due.
  MoveSet legal() const { return hand.due() == seat && need(0) > 0 && need(1) > 0 ? hand.legal(dealt) : MoveSet(); }
};

}  // namespace palestra::truco
