#include "engine/truco/cards.hpp"

#include <algorithm>

namespace palestra::truco {

int envido_value(std::span<const Card> cards) {
  int best = 0;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    best = std::max(best, pips(cards[i]));
    for (const Card other : cards.first(i)) {
      best = std::max(best, same_suit(cards[i], other) ? pair_bonus + pips(cards[i]) + pips(other) : 0);
    }
  }
  return best;
}

}  // namespace palestra::truco
