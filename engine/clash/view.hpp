#pragma once

#include "engine/clash/battle.hpp"
#include "engine/clash/move.hpp"
#include "engine/json.hpp"

namespace palestra::clash {

/// A card that both seats have seen played.
struct Play {
  int frame;
  std::uint16_t tile;  ///< An index, in the view of the seat that played.
  std::uint8_t card;
  std::uint8_t seat;
};

using Plays = SmallList<Play, 128>;

/// Who is who in a view's battle, whichever seat is looking.
inline constexpr Seat own = 0;
inline constexpr Seat enemy = 1;

/// All that one seat may know.
struct View {
  Battle battle;  ///< Turned so that the viewer is `own`, at the bottom.
  Seat seat = 0;  ///< The viewer's real seat, which `plays` and the rules' decks go by.
  int drops = 0;
  std::optional<int> enemy_drops;
  std::array<std::uint8_t, hand_size> hand{};
  std::uint8_t next_card = 0;
  bool last_play_invalid = false;  ///< The last step's action was illegal, and counted as a wait.
  /// If it is set, a network gets only what `detect` leaves of this view.
  std::optional<Detection> detection;
  Plays plays;
  /// Slots that a real screen shows as grey or blank; the engine lists none. With a type whose empty value is a
  /// constant, such as a bit mask, GCC clears the whole view each time that it makes one.
  SmallList<std::uint8_t, hand_size> unready;

  const Rules& rules() const { return *battle.rules; }
  const Card& card_in(int slot) const { return rules().cards[hand[slot]]; }
  bool is_unready(int slot) const { return std::ranges::find(unready, slot) != unready.end(); }
  /// False for an unready slot, whatever the elixir.
  bool can_afford(int slot) const { return drops >= rules().price(hand[slot]) && !is_unready(slot); }
  const Zone& zone(int slot) const { return battle.zone(own, hand[slot]); }
  std::optional<int> slot_of(int card) const;

  /// Fills `Move::actions` entries: 1 where the action is legal, and 0 elsewhere.
  void mask_actions(std::span<std::uint8_t> mask) const;
};

/// What the rules' detector reads of a view, with a guess for the rest.
View detect(const View& view, Detection detection);
/// A detector may place a troop a little into the river.
Tile off_the_water(Tile tile);

/// Lossless. `read_view` refuses, naming the key, what is malformed or what no match could come to.
Json write_view(const View& view);
View read_view(const Rules& given, const Json& json);

}  // namespace palestra::clash
