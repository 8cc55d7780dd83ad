// A whole match: the battle, and each seat's elixir, hand and taps.
#pragma once

#include "engine/clash/ladder/battle.hpp"

namespace palestra::clash::ladder {

inline constexpr int no_card = -1;

/// A card that is paid for, and is played when the rules' delay has passed.
struct Tap {
  int card;
  Tile tile;  ///< As its seat sees it.
  int lands;  ///< A tick.
};

/// A card that has reached the arena, where both seats see it.
struct Play {
  int card;
  Vec point;  ///< In the arena.
  int tick;
};
/// A seat's latest plays, the oldest first.
using Plays = FixedList<Play, 3 * deck_size>;

/// What a seat's rival cannot see. Cards are places in `CardSet::cards`.
struct Player {
  std::array<int, hand_size> hand{};   ///< `no_card` in a slot that waits for one.
  std::array<int, deck_size> queue{};  ///< The next card first.
  int queued = 0;
  int next_refill = 0;  ///< A tick.
  int elixir = 0;       ///< In units of which `Rules::one_elixir` make one.
  FixedList<Tap, deck_size> taps;
};

enum class Refusal {
  match_over,
  opening_wait,
  no_such_slot,
  no_such_tile,
  empty_slot,
  elixir,
  too_fast,
  crowded,
  no_room
};

const char* describe(Refusal refusal);

/// Draws a deck from the seat's pool, and shuffles it.
Deck deal(const Rules& rules, Seat seat, std::uint64_t seed);

const Period& period_at(const Rules& rules, int tick);

class Match {
 public:
  /// Draws each seat's deck from its pool, and shuffles it. The rules must outlive the match and its copies.
  Match(const Rules& rules, std::uint64_t seed);
  /// With decks in the order given: the first four cards of each are its hand.
  Match(const Rules& rules, const std::array<Deck, 2>& decks) : Match(rules, decks, rules.play_delay) {}
  /// With another delay than that of the rules.
  Match(const Rules& rules, const std::array<Deck, 2>& decks, int play_delay);

  const Battle& battle() const { return battle_; }
  const Player& player(Seat seat) const { return players_[seat]; }
  Player& player(Seat seat) { return players_[seat]; }
  const Plays& plays(Seat seat) const { return plays_[seat]; }
  int play_delay() const { return play_delay_; }

  /// Taps a slot's card onto a tile of the seat's own view, or the nearest legal one. A refused tap changes nothing.
  /// A seat may tap once in a tick, and neither seat's tap shows in the battle before `run`.
  std::optional<Refusal> tap(Seat seat, int slot, Tile tile);
  std::optional<Refusal> refusal(Seat seat, int slot, Tile tile) const;

  /// Runs that many ticks, or until the match ends.
  void run(int ticks);

 private:
  void land_taps();

  int play_delay_;
  std::array<Player, 2> players_;
  std::array<Plays, 2> plays_;
  Battle battle_;
};

}  // namespace palestra::clash::ladder
