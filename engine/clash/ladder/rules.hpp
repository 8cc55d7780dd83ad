// The rule set of the real Clash Royale: its cards, its clock, and each seat's decks.
#pragma once

#include <array>
#include <memory>

#include "engine/clash/ladder/cards.hpp"

namespace palestra::clash::ladder {

inline constexpr int deck_size = 8;
inline constexpr int hand_size = 4;
inline constexpr int longest_play_delay = 5 * ticks_per_second;

/// Places in `CardSet::cards`.
using Deck = std::array<int, deck_size>;

/// In a pool, it stands for eight cards that each match draws from the whole set.
inline constexpr Deck drawn_deck{-1};

struct NamedDeck {
  std::string key;
  std::string name;
  Deck cards;
};

/// A part of the match with its own rate of elixir.
struct Period {
  int from;  ///< A tick.
  int elixir_rate;
  int refill;  ///< The least ticks between two cards entering a hand.
};

struct Rules {
  std::shared_ptr<const CardSet> set;
  std::vector<NamedDeck> decks;
  std::array<std::vector<Deck>, 2> pools;  ///< A match draws each seat's deck from that seat's pool.
  int regular_ticks = 0;
  int overtime_ticks = 0;
  int opening_wait = 0;
  int play_delay = 0;
  int one_elixir = 0;  ///< Elixir is counted in the ticks that it takes to arrive at a rate of 1.
  int first_elixir = 0;
  int most_elixir = 0;
  std::vector<Period> periods;

  const Card& card(int index) const { return set->cards[index]; }
};

}  // namespace palestra::clash::ladder
