#pragma once

#include "engine/truco/moves.hpp"

namespace palestra::truco {

/// One of the cards not yet `taken`, which it joins.
inline Card draw_card(MoveSet& taken, Random& random) {
  for (;;) {
    const auto card = static_cast<Card>(random.below(deck_size));
    if (taken.contains(playing(card))) continue;
    taken = taken.with(playing(card));
    return card;
  }
}

/// Hands count from 1.
template <class AnyDeal>
AnyDeal deal_of(std::uint64_t seed, int hand_number) {
  Random random(derive_seed(seed, hand_number));
  MoveSet taken;
  AnyDeal deal;
  for (Cards& cards : deal) {
    for (Card& card : cards) card = draw_card(taken, random);
  }
  return deal;
}

}  // namespace palestra::truco
