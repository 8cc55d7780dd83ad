// All that stands or flies in the arena. Nothing in it is hidden or random, so a bot may copy it and look ahead.
#pragma once

#include <bit>
#include <limits>
#include <span>

#include "engine/clash/rules.hpp"
#include "engine/clash/small_list.hpp"

namespace palestra::clash {

inline constexpr int tower_count = 2 * towers_per_side;
inline constexpr int never = std::numeric_limits<int>::max();

/// A place in `Battle::bodies`.
using BodyIndex = std::int16_t;
inline constexpr BodyIndex nobody = -1;

constexpr BodyIndex tower_index(Seat owner, Tower tower) {
  return static_cast<BodyIndex>(owner * towers_per_side + tower);
}

/// An enemy's tower, named as the attacker sees it: the princess on my left is her owner's right one.
constexpr BodyIndex enemy_tower_index(Seat attacker, Tower tower) {
  return tower_index(enemy_of(attacker), tower == king ? king : static_cast<Tower>(right_princess - tower));
}

/// The six towers from seat 0's side: its own left, right and king, then the enemy's on its left, right and middle.
inline constexpr std::array<BodyIndex, tower_count> towers_as_seen = {0, 1, 2, 4, 3, 5};

/// A tower, or one body of a troop.
struct Body {
  Vec position;
  Vec shift;  ///< Scratch for the phases that work out every move before they make any.
  const Unit* unit;
  int hp;
  int active_from;  ///< A frame; `never` for a sleeping king or a fallen tower.
  int next_attack;  ///< The first frame in which it may attack again.
  BodyIndex target;
  BodyIndex sighted;           ///< The nearest enemy in sight, or nobody, when it last looked.
  std::int64_t sighted_until;  ///< A reading of `Battle::odometer`, before which that cannot have changed.
  std::uint8_t seat;
  bool must_walk;  ///< Scratch too: its target was out of range when the targets were chosen.

  bool alive() const { return hp > 0; }
  void hurt(int damage) { hp = std::max(0, hp - damage); }
};

/// Ranges are measured between edges.
inline bool in_range(const Body& body, const Body& target) {
  return within(target.position - body.position, body.unit->range + body.unit->radius + target.unit->radius);
}

struct Shot {
  Vec position;
  const Unit* source;
  BodyIndex target;
};

struct Battle {
  explicit Battle(const Rules& rule_set);

  const Rules* rules;
  int frame = 0;  ///< Frames completed.
  /// Grows, in each phase that moves troops, by at least the longest move. It lets a body stop looking round until
  /// what it would see could have changed. Like `Body::sighted`, it only saves time.
  std::int64_t odometer = 0;
  bool over = false;
  std::optional<Seat> winner;
  SmallList<Body, 64>
      bodies;  ///< In order of creation, which settles ties. The towers come first, and stay when fallen.
  SmallList<Shot, 32> shots;

  std::span<Body, tower_count> towers() { return std::span<Body, tower_count>(bodies.begin(), tower_count); }
  std::span<const Body, tower_count> towers() const {
    return std::span<const Body, tower_count>(bodies.begin(), tower_count);
  }
  std::span<Body> troops() { return {bodies.begin() + tower_count, bodies.end()}; }
  std::span<const Body> troops() const { return {bodies.begin() + tower_count, bodies.end()}; }
  std::span<const Body> towers_of(Seat owner) const {
    return towers().subspan(tower_index(owner, left_princess), towers_per_side);
  }
  const Body& tower(Seat owner, Tower which) const { return bodies[tower_index(owner, which)]; }
  const Body& enemy_tower(Seat attacker, Tower which) const { return bodies[enemy_tower_index(attacker, which)]; }

  /// The first standing tower that passes a test, of those that a troop at `point` could touch with its next move.
  const Body* first_tower_near(Vec point, const auto& test) const {
    for (unsigned near = rules->tower_map.near(point); near != 0; near &= near - 1) {
      const Body& candidate = bodies[std::countr_zero(near)];
      if (test(candidate) && candidate.alive()) return &candidate;
    }
    return nullptr;
  }

  bool is_active(const Body& body) const { return body.active_from <= frame; }
  int crowns(Seat seat) const;
  const Zone& zone(Seat seat, int card) const;

  /// Creates a card's troops, or resolves its spell, on a tile of the seat's own view, as the first phase of the next
  /// frame. Where both seats play, a troop goes before a spell.
  void play(Seat seat, int card, Tile tile);

  /// Runs the other phases of that frame, and then whole frames, up to `frames` in all or the end of the match.
  void run(int frames);

  /// For when bodies come, go or jump, which the odometer does not measure.
  void forget_sightings() {
    for (Body& body : bodies) body.sighted_until = 0;
  }

  /// Turns the arena half a turn and swaps the seats, which changes nothing in how it plays out.
  void turn_round();
};

}  // namespace palestra::clash
