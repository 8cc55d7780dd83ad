// The rules `detector.*`, which let a policy learn to play from what a detector reads off the screen.
#pragma once

#include "config/reader.hpp"
#include "engine/clash/arena.hpp"
#include "engine/json.hpp"
#include "engine/random.hpp"

namespace palestra::clash {

/// How one seat's network sees one match.
struct Detection {
  std::uint64_t seed = 0;  ///< Of the detector's mistakes.
  bool timed = false;      ///< Whether it is told the clock.

  Json to_json() const;
  static Detection from_json(const Json& json);
};

struct Detector {
  double share = 0;        ///< Of seats whose networks see a match through it.
  double missed = 0.1;     ///< The chance that it overlooks a unit in a step.
  double misplaced = 0.2;  ///< The chance that it puts a unit on a neighbouring tile.
  double timed = 0;        ///< The share of its seats that are told the clock.

  static Detector read(config::Reader reader);

  /// Nothing for a seat that sees the match as it is.
  std::optional<Detection> draw(std::uint64_t match_seed, Seat seat) const;
  /// The tile on which it reports a unit, if it does.
  std::optional<Tile> locate(Vec position, Random& random) const;
};

}  // namespace palestra::clash
