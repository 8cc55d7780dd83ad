#include "engine/mus/deck.hpp"

#include <utility>

namespace palestra::mus {

Deck::Deck(std::uint64_t seed) : random_(seed) {
  for (int i = 0; i < deck_size; ++i) stock_[i] = static_cast<Card>(i);
}

void Deck::stack(std::span<const Card> cards) {
  stacked_ = next_;
  for (const Card card : cards) {
    std::swap(stock_[stacked_], *std::find(stock_.begin() + stacked_, stock_.begin() + end_, card));
    ++stacked_;
  }
}

void Deck::stack_restock(std::span<const Card> cards) {
  for (const Card card : cards) restock_.push_back(card);
}

void Deck::reshuffle() {
  next_ = end_ = 0;
  for (const Card card : discards_) stock_[end_++] = card;
  discards_ = {};
  stack({restock_.begin(), restock_.end()});
  restock_.clear();
}

void Deck::relabel(const Relabelling& labels, std::uint64_t seed) {
  random_ = Random(seed);
  for (Card& card : stock_) card = labels[static_cast<int>(card)];
  for (const Card card : std::exchange(discards_, {})) discards_ = discards_.with(labels[static_cast<int>(card)]);
  stacked_ = 0;
  restock_.clear();
}

}  // namespace palestra::mus
