#pragma once

#include "engine/truco/view.hpp"

namespace palestra::truco {

/// The hands that the opponent may have been dealt, given the cards on the table and what has been announced.
class Unseen {
 public:
  explicit Unseen(const View& view);

  /// With no regard for announcements, so that cards of one rank are alike.
  Unseen relaxed() const;
  bool is_relaxed() const { return least_ == 0 && most_ == top_envido && flor_ == Flor::unknown; }
  /// Only those whose envido is in this range.
  Unseen with_envido(int least, int most) const;
  /// Only those that hold this card too.
  Unseen with(Card card) const;

  bool possible() const;
  bool flor_is_open() const { return flor_ == Flor::unknown; }
  /// A superset of the cards that the opponent still holds. It is exact if only one is left.
  MoveSet candidates() const { return count_ == cards_each - 1 ? thirds(known_[0], known_[1]) : cards_; }
  /// The cards not yet known of one possible hand: the strongest card there can be, then the strongest with that.
  MoveSet strongest() const;
  /// The least and the most that a declared flor may be worth.
  std::pair<int, int> flor_range() const;

 private:
  enum class Flor : std::uint8_t { unknown, declared, denied };

  /// The cards that make a possible hand with these two.
  MoveSet thirds(Card one, Card other) const;

  MoveSet cards_;  ///< Neither the viewer's nor known.
  Cards known_{};
  int count_ = 0;
  int least_ = 0;
  int most_ = top_envido;
  Flor flor_ = Flor::unknown;
};

}  // namespace palestra::truco
