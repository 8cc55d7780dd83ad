#include "policies/bots/truco/bully.hpp"

namespace palestra::truco {

Move Bully::choose(const View& view, Random& /*random*/) {
  constexpr int least_envido_accepted = 29;
  const Hand& hand = view.hand;
  const MoveSet raise = view.legal() & truco_calls;

  if (hand.side_bet().waiting()) {
    const bool accepts = hand.side_bet().of_flores || envido_value(view.dealt) >= least_envido_accepted;
    return accepts ? Move::quiero : Move::no_quiero;
  }
  if (hand.truco().waiting) return raise.empty() ? Move::quiero : raise.lowest();
  if (hand.envido_open()) return Move::real_envido;
  if (hand.tricks().current() > 0 && !raise.empty()) return raise.lowest();
  return view.held().highest();
}

}  // namespace palestra::truco
