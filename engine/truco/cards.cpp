#include "engine/truco/cards.hpp"

#include <algorithm>

namespace palestra::truco {
namespace {

/// By two cards. A card with itself stands for one alone.
constexpr auto envido_of_two = [] {
  std::array<std::array<std::uint8_t, deck_size>, deck_size> values{};
  for (int i = 0; i < deck_size * deck_size; ++i) {
    const auto one = static_cast<Card>(i / deck_size);
    const auto other = static_cast<Card>(i % deck_size);
    values[i / deck_size][i % deck_size] =
        one != other && same_suit(one, other) ? pair_bonus + pips(one) + pips(other) : std::max(pips(one), pips(other));
  }
  return values;
}();

}  // namespace

int envido_value(std::span<const Card> cards) {
  int best = 0;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    for (const Card other : cards.first(i + 1))
      best = std::max<int>(best, envido_of_two[static_cast<int>(cards[i])][static_cast<int>(other)]);
  }
  return best;
}

}  // namespace palestra::truco
