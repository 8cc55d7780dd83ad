#pragma once

#include "engine/mus/view.hpp"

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
    for (int i = 0; i < cards_each; ++i, ++top) {
      const std::uint64_t product = fractions[i % 2] * static_cast<unsigned>(size_ - top);
      fractions[i % 2] = product & 0xFFFFFFFF;
      std::swap(faces_[top], faces_[top + (product >> 32)]);
      drawn[i] = faces_[top];
    }
    return drawn;
  }

 private:
  std::array<int, deck_size> faces_{};
  int size_ = 0;
};

/// One guess at everybody's cards: by seat, a `Ranking::index`.
using World = std::array<int, seats>;

/// Deals the other three seats cards that agree with the announcements, and with the signs that a view has seen.
class Worlds {
 public:
  Worlds(const View& view, CardSet unseen);

  /// False if it gave up, which it does on clues that few deals or none fit.
  bool draw(World& world, Random& random);

 private:
  bool deal(int turn, World& world, Random& random);

  const Ranking& ranking_;
  Pile pile_;
  Seat own_seat_;
  int own_index_;
  std::array<Seat, seats - 1> order_;  ///< Those whose signs are known come first.
  std::array<Clues, seats> clues_;
};

}  // namespace palestra::mus
