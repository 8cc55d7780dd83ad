// The counting agent: what the discards tell of the other hands.
#pragma once

#include "engine/mus/view.hpp"

namespace palestra::mus {

/// The cards that other seats may hold. One who counts also rules out its own discards since the last reshuffle.
inline CardSet unseen_cards(const View& view, bool counting) {
  const CardSet not_held = CardSet::whole_deck().without(CardSet::of(view.cards.held));
  return counting ? not_held.without(view.cards.dead) : not_held;
}

/// How much likelier a strength is for a rival who has drawn so many cards in this hand: the fewer, the better it was.
constexpr double drawing_weight(int drawn, double strength) {
  if (drawn == 0) return 1;
  return std::max(0.2, 1 + 0.8 * (std::max(0, cards_each - drawn) / 3.0) * (strength - 0.5));
}

}  // namespace palestra::mus
