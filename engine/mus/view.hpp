#pragma once

#include "engine/mus/hand.hpp"

namespace palestra::mus {

/// The cards that have passed through one seat's hands since the deal.
struct OwnCards {
  static constexpr int most_changed = most_discard_rounds * cards_each;

  Cards dealt{};
  Cards held{};  ///< Highest first. Discards stay here until they are replaced.
  std::uint8_t thrown_count = 0;
  std::uint8_t drawn_count = 0;
  std::array<Card, most_changed> thrown{};
  std::array<Card, most_changed> drawn{};
  CardSet dead;  ///< Thrown since the last reshuffle, so nobody can hold them.

  void deal(const Cards& cards, int kings) { dealt = held = sorted(cards, kings); }

  void discard(CardSet cards) {
    for (const Card card : cards) thrown[thrown_count++] = card;
    dead = dead | cards;
  }

  /// Replaces the last discard with cards from `draw()`.
  void refill(int kings, auto draw) {
    for (Card& card : held) {
      if (dead.contains(card)) card = drawn[drawn_count++] = draw();
    }
    held = sorted(held, kings);
  }
};

/// All that one seat may know.
struct View {
  HouseRules house;
  bool house_was_drawn;  ///< Whether the rules that travel beside the view leave some of `house` open.
  Seat seat;
  bool due;
  Scores scores;
  Scores games_won;
  const Holding* holding;  ///< Of `cards.held`.
  SignLog signs;           ///< Its own, and those that it saw.
  OwnCards cards;
  Hand hand;

  Team team() const { return team_of(seat); }
  /// The tantos that the seat's team still lacks, and that the rivals do.
  int need() const { return house.target - scores[team()]; }
  int rivals_need() const { return house.target - scores[other(team())]; }

  Signs signs_left() const { return holding->signs.without(signs.by(seat)); }
  SeatSet watchers() const { return watchers_of(seat, hand.gazes(hand.lance())); }

  Clues clues(Seat about) const {
    Clues known = hand.announcements(about);
    known.add(signs.by(about));
    return known;
  }
};

}  // namespace palestra::mus
