#pragma once

#include <span>
#include <utility>

#include "engine/mus/cards.hpp"
#include "engine/mus/short_list.hpp"
#include "engine/random.hpp"

namespace palestra::mus {

/// For each card, the one that takes its place.
using Relabelling = std::array<Card, deck_size>;

/// The stock and the discards. The stock is shuffled as it is drawn, since most of it never is.
class Deck {
 public:
  explicit Deck(std::uint64_t seed);

  /// Reshuffles the discards if the stock is empty.
  Card draw() {
    if (next_ == end_) reshuffle();
    const int top = next_++;
    const int place = top < stacked_ ? top : top + random_.below(end_ - top);
    return std::exchange(stock_[place], stock_[top]);
  }
  void discard(CardSet cards) { discards_ = discards_ | cards; }

  /// Puts cards of the stock on its top, to be drawn in this order.
  void stack(std::span<const Card> cards);
  /// Likewise for the stock that the first reshuffle makes.
  void stack_restock(std::span<const Card> cards);
  /// The cards stacked for the reshuffle that would not be among the discards, even with `thrown`.
  CardSet missing_from_restock(CardSet thrown) const { return CardSet::of(restock_).without(discards_ | thrown); }

  /// Forgets any stacking, and takes a new seed.
  void relabel(const Relabelling& labels, std::uint64_t seed);

 private:
  void reshuffle();

  Random random_;
  CardSet discards_;
  std::array<Card, deck_size> stock_;  ///< From `next_` to `end_`; the order is settled before `stacked_`.
  int next_ = 0;
  int stacked_ = 0;
  int end_ = deck_size;
  ShortList<Card, deck_size> restock_;
};

}  // namespace palestra::mus
