#include "policies/bots/mus/worlds.hpp"

namespace palestra::mus {
namespace {

constexpr int tries_for_a_seat = 50;
constexpr int most_restarts = 50;

}  // namespace

Worlds::Worlds(const View& view, CardSet unseen)
    : ranking_(Ranking::under(view.house)),
      pile_(unseen),
      own_seat_(view.seat),
      own_index_(ranking_.index(view.cards.held)),
      order_{},
      clues_{view.clues(0), view.clues(1), view.clues(2), view.clues(3)} {
  auto* next = order_.begin();
  for (const bool signed_first : {true, false}) {
    for (const Seat seat : everybody.without(view.seat)) {
      if (clues_[seat].has_sign() == signed_first) *next++ = seat;
    }
  }
}

inline bool Worlds::deal(int turn, World& world, Random& random) {
  const Seat seat = order_[turn];
  const Clues clues = clues_[seat];
  for (int tried = 0; tried < tries_for_a_seat; ++tried) {
    const auto [a, b, c, d] = pile_.peek(turn * cards_each, random);
    world[seat] = ranking_.index(a, b, c, d);
    if (clues.known == 0 || clues.fit(ranking_.holdings()[world[seat]])) return true;
  }
  return false;
}

bool Worlds::draw(World& world, Random& random) {
  world[own_seat_] = own_index_;
  for (int start = 0; start < most_restarts; ++start) {
    if (deal(0, world, random) && deal(1, world, random) && deal(2, world, random)) return true;
  }
  return false;
}

}  // namespace palestra::mus
