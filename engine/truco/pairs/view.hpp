#pragma once

#include "engine/truco/pairs/hand.hpp"
#include "engine/truco/pairs/senas.hpp"

namespace palestra::truco::pairs {

/// All that one seat may know: its own cards, the signs that it saw, and what is public.
struct View {
  Rules rules;  ///< As they are in force.
  Seat seat;
  Scores scores;
  Cards dealt;
  Senas senas;
  Hand hand;

  Team team() const { return team_of(seat); }
  Team rivals() const { return other(team()); }
  Seat partner() const { return partner_of(seat); }

  /// None once the seat has folded.
  MoveSet held() const {
    return hand.tricks().in_hand().contains(seat) ? MoveSet::of(dealt).without(hand.on_table()) : MoveSet();
  }
  /// The cards that the seat has not seen.
  MoveSet unseen() const { return MoveSet::every_card().without(MoveSet::of(dealt) | hand.on_table()); }

  /// The points that a team still lacks.
  int need(Team whose) const { return rules.target - scores[whose]; }

  /// The cards and calls open to the seat: none unless it is due, and none while the window is open.
  MoveSet legal() const {
    return hand.due() == seat && !senas.open && need(0) > 0 && need(1) > 0 ? hand.legal(MoveSet::of(dealt)) : MoveSet();
  }
  /// The signs that it may make now.
  Signs signs_left() const { return senas.signing ? Signs::of(dealt).without(senas.signs[seat]) : Signs(); }

  /// What a seat was seen to sign, less the cards that it has since played or folded.
  Signs signs_standing(Seat signer) const {
    if (!hand.tricks().in_hand().contains(signer)) return {};
    return senas.signs[signer].without(Signs::telling(hand.tricks().played(signer)));
  }
};

}  // namespace palestra::truco::pairs
