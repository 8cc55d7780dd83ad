#pragma once

#include <utility>

#include "engine/mus/cards.hpp"
#include "engine/random.hpp"

namespace palestra::mus {

using Faces = std::array<int, cards_each>;

/// Cards to deal from again and again. Only their faces are kept, since suits never matter.
class Pile {
 public:
  explicit Pile(CardSet cards) {
    for (const Card card : cards) faces_[size_++] = static_cast<std::uint8_t>(face_of(card));
  }

  /// Brings four random cards, of those from place `top` down, to that place.
  Faces peek(int top, Random& random) {
    Faces drawn;
    // Each card is chosen by the high half of a product, and the low half is still random enough for the next.
    const std::uint64_t bits = random.next();
    std::array<std::uint64_t, 2> fractions = {bits >> 32, bits & 0xFFFFFFFF};
    const auto left = static_cast<unsigned>(size_ - top);
    for (int i = 0; i < cards_each; ++i) {
      const std::uint64_t product = fractions[i % 2] * (left - i);
      fractions[i % 2] = product & 0xFFFFFFFF;
      drawn[i] = std::exchange(faces_[top + i + (product >> 32)], faces_[top + i]);
      faces_[top + i] = drawn[i];
    }
    return drawn;
  }

 private:
  std::array<std::uint8_t, deck_size> faces_{};
  int size_ = 0;
};

}  // namespace palestra::mus
