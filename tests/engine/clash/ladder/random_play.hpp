// Random decks and taps, for the tests and the benchmark.
#pragma once

#include "engine/clash/ladder/match.hpp"
#include "engine/random.hpp"

namespace palestra::clash::ladder {

inline Deck random_deck(const Rules& rules, Random& random) {
  Deck deck{};
  for (int count = 0; count < deck_size;) {
    const int card = random.below(static_cast<int>(rules.set->cards.size()));
    if (std::count(deck.begin(), deck.begin() + count, card) == 0) deck[count++] = card;
  }
  return deck;
}

/// Tries a random slot on a random tile: of the enemy's half if the card may go there, and otherwise of its own.
inline void tap_at_random(Match& match, Seat seat, Random& random) {
  const int slot = random.below(hand_size);
  Tile tile{random.below(columns), 1 + random.below(14)};
  const int card = match.player(seat).hand[slot];
  if (card == no_card) return;
  if (match.battle().rules->card(card).place != Place::own_ground) tile.row = rows - 1 - tile.row;
  match.tap(seat, slot, tile);
}

}  // namespace palestra::clash::ladder
