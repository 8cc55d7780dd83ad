// All that stands or flies in the arena. Nothing in it is secret or random, so a bot may copy it and look ahead.
//
// It is the same for both seats: within a phase, no body reads what an enemy writes, and the order of a list settles
// ties only among the things of one seat.
#pragma once

#include <variant>

#include "engine/clash/ladder/fixed_list.hpp"
#include "engine/clash/ladder/rules.hpp"

namespace palestra::clash::ladder {

/// The most bodies that a seat can have, with its towers. It may also have as many shots, effects and arrivals.
inline constexpr int seat_limit = 200;
inline constexpr int max_bodies = 2 * seat_limit;

/// As their owner sees them.
enum class Tower { left, right, king };
inline constexpr int towers_per_seat = 3;
inline constexpr int tower_count = 2 * towers_per_seat;
inline constexpr std::array<Vec, towers_per_seat> tower_centres = {{{3'500, 6'500}, {14'500, 6'500}, {9'000, 3'000}}};

/// A place in `Battle::bodies`, which changes as other bodies die.
using BodyIndex = int;
inline constexpr BodyIndex nobody = -1;

constexpr BodyIndex tower_index(Seat owner, Tower tower) { return owner * towers_per_seat + static_cast<int>(tower); }

/// What takes the place of a body's walking and attacking.
enum class Motion : std::uint8_t { none, burrowing, knocked_back, waiting_to_dash, dashing, bursting };

/// A slow or a haste on one body, of one of its rates.
struct Factor {
  int percent = full_rate;
  int until = 0;
};

/// A tower, a building, or one body of a troop. Each `_from` is the first tick of a state, and each `_until` the first
/// tick after it.
struct Body {
  const Unit* unit = nullptr;
  Vec position{};
  Vec step{};  ///< Its own move in this tick.
  int hp = 0;
  BodyIndex target = nobody;
  int reload = 0;       ///< The clock that must run down before its next hit.
  int active_from = 0;  ///< The end of deploying; `never` for a sleeping king or a fallen tower.
  int present_from = 0;
  int targetable_from = 0;
  int stunned_until = 0;
  int paused_until = 0;
  int paced_until = 0;  ///< The latest end of its four factors.
  int incoming = 0;     ///< The damage of the shots that are about to reach it.
  std::uint8_t seat = 0;
  Layers layer = 0;       ///< Where it can be hurt; fixed for a tick, as are the next two.
  Layers targetable = 0;  ///< Where it can be targeted.
  bool doomed = false;
  bool engaged = false;  ///< It stands and attacks its target.
  Motion motion = Motion::none;
  std::int16_t veer = 0;  ///< How hard it turns from its way, to the left.
  int motion_ticks = 0;
  Vec motion_goal{};  ///< Where it burrows or dashes to, or the direction of its knockback.
  Vec pull{};         ///< What zones add to its next move.
  int shield = 0;
  int run_up = 0;  ///< The length of its unbroken walk.
  int heat = 0;    ///< The clock of its time on one target.
  int last_hit = -never / 2;
  int shown_until = 0;  ///< For a body that hides, or has stealth.
  int grounded_until = 0;
  int brood_clock = 0;
  int brood_next = 0;  ///< Its place in the wave.
  Factor move_slow;
  Factor act_slow;
  Factor move_haste;
  Factor act_haste;
  std::uint64_t marks = 0;  ///< The `Effect::mark` of each enemy effect that has hit it.

  bool alive() const { return hp > 0; }
};

struct Shot {
  const Unit* source;
  Vec position;
  Vec goal;
  BodyIndex target;  ///< Nobody, if it flies to a point.
  int damage;
  int launched;  ///< A tick.
  Seat seat;
};

/// A spell, a bomb or a piercing shot. A lone `Hit` is damage that is yet to reach `target`.
struct Effect {
  std::variant<const Blast*, const Zone*, const Roll*, const Strikes*, const Pierce*, const Chain*, const Hit*> what;
  Seat seat = 0;
  int start = 0;  ///< A tick.
  Vec position{};
  Vec direction{};  ///< A tile long.
  BodyIndex target = nobody;
  std::uint64_t mark = 0;  ///< One bit, for an effect that hits each body only once.
};

/// A body that appears at the end of a tick.
struct Arrival {
  const Unit* unit;
  Vec position;
  Seat seat;
  int tick;
  int deploy;
  int untargetable_for;
};

struct Battle {
  /// The rules must outlive the battle and its copies.
  explicit Battle(const Rules& rule_set);

  const Rules* rules;
  int tick = 0;  ///< Ticks completed.
  bool over = false;
  std::optional<Seat> winner;
  /// The bodies, shots and effects that were never created, because their seat was at a limit.
  int dropped = 0;
  /// In order of creation. The towers come first, and stay when fallen.
  FixedList<Body, max_bodies> bodies;
  FixedList<Shot, 2 * seat_limit> shots;
  FixedList<Effect, 2 * seat_limit> effects;
  FixedList<Arrival, 2 * seat_limit> arrivals;
  /// The bodies, nearly in the order of their southern edges. It only saves time.
  FixedList<std::int16_t, max_bodies> south_to_north;

  const Body& tower(Seat owner, Tower which) const { return bodies[tower_index(owner, which)]; }
  int crowns(Seat seat) const;
  int count_bodies(Seat seat) const;

  /// Plays a card on a point of the arena, as the first phase of the next tick. It checks neither place nor cost.
  void play(Seat seat, const Card& card, Vec point);

  /// Adds a body that has deployed already, for a bot that rebuilds a battle from what it sees.
  void place(Seat seat, const Unit& unit, Vec point);

  /// Runs that many ticks, or until the match ends.
  void run(int ticks);
};

}  // namespace palestra::clash::ladder
