#pragma once

#include <vector>

#include "engine/truco/pairs/view.hpp"

namespace palestra::truco::pairs {

/// The deals that fit a view: its cards, those on the table, the announcements, the flores and the signs seen.
class Unseen {
 public:
  /// The view outlives this.
  explicit Unseen(const View& view) : view_(view) {}

  bool possible() const;
  /// Uniform over them. There must be one.
  Deal draw(Random& random) const;

 private:
  struct Holder {
    Seat seat;
    std::vector<Cards> hands;  ///< Each that it could have been dealt, taken alone.
  };

  bool has_told_something(Seat seat) const;
  bool fits(Seat seat, const Cards& cards) const;
  Holder holder(Seat seat) const;
  bool agree(const Deal& deal, Seat one, Seat other) const;
  bool completes(Deal& deal, std::span<const Holder> holders, std::size_t placed) const;

  const View& view_;
};

}  // namespace palestra::truco::pairs
