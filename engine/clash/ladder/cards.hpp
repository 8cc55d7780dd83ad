// Cards and units as data, composed of mechanics. Lengths are in thousandths of a tile, times in ticks, and speeds in
// lengths a tick. docs/ladder.md gives each field's key and meaning.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/clash/arena.hpp"

namespace palestra::clash::ladder {

inline constexpr int ticks_per_second = 20;
inline constexpr int never = std::numeric_limits<int>::max();
/// Factors are in percent. The clocks of attacks and spawners, which factors change, count this much in a plain tick.
inline constexpr int full_rate = 100;

/// A set of the ways in which a body can be exposed to attack.
using Layers = std::uint8_t;
namespace layer {
inline constexpr Layers ground = 1;     ///< Troops only.
inline constexpr Layers air = 2;        ///< Fliers, and a troop in mid-jump.
inline constexpr Layers structure = 4;  ///< Buildings and towers.
inline constexpr Layers hidden = 8;     ///< A building that has sunk.
inline constexpr Layers troops = ground | air;
inline constexpr Layers surface = ground | structure;
inline constexpr Layers all = troops | structure;
}  // namespace layer

struct Unit;

/// A slow or a haste.
struct Pace {
  int move = full_rate;
  int act = full_rate;
  int ticks = 0;
};

/// What one victim takes.
struct Hit {
  int damage = 0;
  int tower_damage = 0;
  int building_damage = 0;
  Layers reaches = layer::all;
  int stun = 0;
  int knockback = 0;
  bool moves_all = false;
  Pace slow;
};

/// A hit on every enemy that touches a circle.
struct Blast {
  Hit hit;
  int radius = 0;
  int delay = 0;
  int waves = 1;
  int gap = 1;
};

/// Bodies that are created together.
struct Squad {
  struct Member {
    const Unit* unit;
    Vec offset;  ///< With y toward the enemy, for the left half.
    int delay;
  };
  std::vector<Member> members;
  std::optional<int> deploy;  ///< In place of each unit's own time.
};

struct Zone {
  Hit hit;
  int radius = 0;
  int delay = 0;
  int ticks = 0;
  int pulses = 0;
  int first = 0;
  int every = 1;
  Pace slow;
  Pace haste;
  int pull = 0;  ///< In percent of each victim's speed.
  Squad raises;
};

struct Roll {
  Hit hit;
  int lands_after = 0;
  int speed = 0;
  int length = 0;
  int width = 0;
  int depth = 0;

  int ticks() const { return (length + speed - 1) / speed; }
};

struct Strikes {
  enum class Pick { most_hp, most_hp_with_shield, everyone };
  struct Tier {
    int up_to;
    Hit hit;
  };
  Pick pick = Pick::most_hp;
  int radius = 0;
  std::vector<int> times;
  Hit hit;
  std::vector<Tier> by_crowd;
  std::vector<int> hurts_after;
  Hit late_hit;  ///< The damage that comes at each of `hurts_after`.
  bool grounds_fliers = false;
};

/// Shots that fly straight and hit what they touch: one, or a fan of several.
struct Pierce {
  Hit hit;
  int radius = 0;
  int length = 0;
  int speed = 0;
  int returns_after = 0;
  bool stops_at_first = false;
  bool opens_at_impact = false;
  std::vector<Vec> turns;  ///< For each shot, the cosine and sine of its angle from the aim, in thousandths.
};

struct Chain {
  Hit hit;
  int victims = 0;
  int reach = 0;
  int hop = 1;
};

struct Splash {
  int radius = 0;
  bool around_self = false;
};

struct Heat {
  std::vector<int> after;
  std::vector<int> damage;
  int switch_ticks = 0;
};

struct Charge {
  int run_up = 0;
  int speed = 0;
  int damage = 0;
};

struct Dash {
  Hit hit;
  int from = 0;
  int to = 0;
  int wait = 0;
  int speed = 0;
  int ticks = 0;   ///< In place of a speed.
  int radius = 0;  ///< Of the landing's blast; at 0 it hits the target alone.
  bool invulnerable = false;
};

struct Brood {
  Squad wave;
  int first = 0;
  int every = 0;
  int gap = 0;
  int only_with_enemy_within = 0;
};

enum class Kind : std::uint8_t { ground, air, building, tower };

struct Unit {
  Kind kind = Kind::ground;
  Layers targets = 0;
  bool melee = false;
  bool shot_follows = true;
  bool pauses_after_kill = true;
  bool resists_knockback = false;
  bool hovers = false;
  bool hides = false;
  bool stealthy = false;
  bool one_shot = false;
  bool starts_unloaded = false;
  int radius = 0;
  int mass = 0;
  int speed = 0;
  int range = 0;
  int blind_range = 0;
  int sight = 0;
  int hit_clock = 0;        ///< In ticks times `full_rate`.
  int first_hit_clock = 0;  ///< Likewise.
  int shot_speed = 0;
  int river_jump_speed = 0;
  int life = 0;
  int hp = 0;
  int shield = 0;
  int footprint = 0;  ///< In tiles.
  int deploy = 0;
  int burrow_speed = 0;
  int bursts_after = 0;
  int shown_for = 0;  ///< After each hit of a stealthy unit.
  int bolts = 1;
  int recoil = 0;
  Hit hit;
  std::optional<Charge> charge;
  std::optional<Splash> splash;
  std::optional<Heat> heat;
  std::optional<Dash> dash;
  std::optional<Brood> brood;
  std::optional<Pierce> pierce;
  std::optional<Chain> chain;
  std::optional<Blast> arrival_blast;
  std::optional<Blast> death_blast;
  std::optional<Zone> death_zone;
  Squad leaves_behind;
  std::string key;

  bool is_troop() const { return kind == Kind::ground || kind == Kind::air; }
};

enum class Place { own_ground, any_land, anywhere };

struct Card {
  std::string key;
  std::string name;
  int cost = 0;
  Place place = Place::own_ground;
  Squad spawns;         ///< Empty for a spell.
  int side_margin = 0;  ///< The least distance from the centre of its formation to a side of the arena.
  int flight_speed = 0;
  std::optional<Blast> blast;
  std::optional<Zone> zone;
  std::optional<Roll> roll;
  std::optional<Strikes> strikes;
  Squad delivers;

  bool is_spell() const { return spawns.members.empty(); }
  /// In tiles a side; 0 for anything but a building.
  int footprint() const { return is_spell() ? 0 : spawns.members.front().unit->footprint; }
};

/// A card of the real game that needs a mechanic which the engine lacks.
struct MissingCard {
  std::string name;
  std::string needs;
};

/// Units point to each other, so a set stays where it was read.
struct CardSet {
  CardSet() = default;
  CardSet(const CardSet&) = delete;
  CardSet& operator=(const CardSet&) = delete;

  std::vector<Unit> units;  ///< In the order of their keys, as are the cards.
  std::vector<Card> cards;
  std::vector<MissingCard> missing;
  Unit princess;
  Unit king;
  int king_wakes_after = 0;
};

}  // namespace palestra::clash::ladder
