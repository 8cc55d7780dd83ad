// What one seat may know, turned so that its own king is at low y. It holds nothing of the rival's hand, deck or
// elixir.
#pragma once

#include "engine/clash/ladder/game/options.hpp"
#include "engine/clash/ladder/match.hpp"
#include "engine/clash/ladder/placement.hpp"
#include "engine/json.hpp"

namespace palestra::clash::ladder {

/// The sides of a view.
inline constexpr Seat own = 0;
inline constexpr Seat enemy = 1;

/// A seat's action for one step: a slot's card onto a tile of its own view, or a wait.
struct Move {
  int slot = -1;
  Tile tile{};

  bool is_wait() const { return slot == -1; }
  bool operator==(const Move&) const = default;
};

/// Fewer than a match keeps, so that a play which is still secret displaces none.
inline constexpr int plays_shown = 2 * deck_size;

struct SeenBody {
  const Unit* unit;
  Seat side;
  Vec position;
  int hp;
  int shield = 0;
  Vec step{};                 ///< Its move in the last tick.
  int active_in = 0;          ///< Ticks until it has deployed; `never` for a sleeping king.
  int stunned_for = 0;        ///< Ticks.
  int run_up = 0;             ///< Of a unit that charges.
  BodyIndex target = nobody;  ///< What it stands and attacks.
};

struct View {
  /// The start of a match, with no cards.
  explicit View(const GameRules& game_rules);
  View(const GameRules& game_rules, const Match& match, Seat viewer);

  const GameRules* rules;
  Seat seat = 0;
  int tick = 0;
  int play_delay = 0;
  int elixir = 0;
  std::array<int, hand_size> hand{no_card, no_card, no_card, no_card};
  std::array<bool, hand_size> ready{};
  int next_card = no_card;
  /// It was read from JSON, and so its clock need not keep to the steps.
  bool from_outside = false;
  /// A detector read it: its units count as unhurt, and it has no plays.
  bool estimated = false;
  bool timed = true;  ///< Whether `tick` is known.
  /// If it is set, a network gets only what `detect` leaves of this view.
  std::optional<Detection> detection;
  FixedList<Tap, deck_size> taps;                     ///< The seat's own that have yet to land.
  std::array<FixedList<Play, plays_shown>, 2> plays;  ///< By side. The rival's burrower is missing until it comes up.
  /// The towers, by `tower_index` of their sides; then the seat's own units, and then the rival's.
  FixedList<SeenBody, max_bodies> bodies;

  const SeenBody& tower(Seat side, Tower which) const { return bodies[tower_index(side, which)]; }
  std::span<const SeenBody> units() const { return {bodies.begin() + tower_count, bodies.end()}; }
  const Card& card_in(int slot) const { return rules->card(hand[slot]); }
  Obstacles obstacles() const;
  /// For a view that does not say: a king is awake if he is hurt, or has lost a princess.
  void wake_king_if_provoked(Seat side);
  /// For a view from outside: leaves ready only the slots whose cards are affordable, and fit somewhere.
  void unready_unplayable_slots();
  /// Whether the play is of a spell that is still on its way, or still at work.
  bool is_live_spell(Seat side, const Play& play) const;
};

// view_json.cpp; docs/ladder-players.md lists the keys.
Json write_view(const View& view);
View read_view(const GameRules& rules, const Json& json);

// detected_view.cpp

/// What the rules' detector reads of a view.
View detect(const View& view, Detection detection);
/// Fills in what a detector does not read, given the princesses' hit points and the units' tiles.
void assume_the_rest(View& view, std::optional<int> tick);

// buildabot.cpp: a state as ClashRoyaleBuildABot detects it.
View read_buildabot_state(const GameRules& rules, const Json& state);
Json buildabot_state(const View& view);

}  // namespace palestra::clash::ladder
