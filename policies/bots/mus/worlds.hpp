#pragma once

#include "engine/mus/view.hpp"
#include "policies/bots/mus/pile.hpp"

namespace palestra::mus {

/// One guess at everybody's cards: by seat, a `Ranking::index`.
using World = std::array<int, seats>;

/// Deals the other three seats cards that agree with the announcements, and with the signs that a view has seen.
///
/// With no such clue that is a plain shuffle. With any, most shuffles would be wasted, so each seat's hand is picked
/// from a list of all those that fit it, again and again until it uses only free cards.
class Worlds {
 public:
  /// Four cards as the low bits, with their `Ranking::index` above.
  using Listed = std::uint64_t;

  Worlds(const View& view, CardSet unseen);

  /// False if it gave up, which it does on clues that few deals or none fit.
  bool draw(World& world, Random& random);

 private:
  struct Other {
    Seat seat = 0;
    std::span<const Listed> fitting;
  };

  void shuffle(World& world, Random& random);
  bool pick(World& world, Random& random) const;

  const Ranking& ranking_;
  Pile pile_;
  bool has_clues_ = false;
  Seat own_seat_;
  int own_index_;
  Listed taken_ = 0;
  std::array<Other, seats - 1> others_;  ///< Those whose signs are known come first.
};

}  // namespace palestra::mus
