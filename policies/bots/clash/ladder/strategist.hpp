#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

/// Plays any deck from the cards' figures alone. It runs the battle ahead for a few places of each card, as if the
/// rival played nothing more, and makes the play that gains most material for its cost.
struct Strategist {
  static Strategist read(config::Reader& reader);

  Move choose(const View& view, Random& random) const;

  double horizon_seconds = 10;
  double margin = 1;       ///< The elixir that a play must gain while the seat has little.
  double caution = 0.9;    ///< The share of an attack's damage that a rival with full elixir is expected to prevent.
  double survivors = 0.6;  ///< What counts of the worth of units that end up on the rival's half.
  double tower_weight = 1;
  double spend_from = 9.3;  ///< With this much elixir, it makes its best play even at a loss.
};

}  // namespace palestra::clash::ladder
