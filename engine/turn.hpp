#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/seats.hpp"

namespace palestra {

/// A seat with a real choice to make. `clock` and `earned` are the game's, as the turn comes.
struct Turn {
  int env_id;
  Seat seat;
  std::int64_t clock;
  double earned;
  int deal = 0;  ///< In a game that is `PlayedInDeals`.
};

/// A seat whose episode is over, though its match may go on.
struct Departure {
  Turn turn;
  bool truncated;  ///< It was cut short, and `VectorEnv::observe` gives where it stood.
};

struct Ending {
  int env_id;
  std::optional<Team> winner;
  std::array<double, max_agents> earned;
  bool dropped = false;  ///< Its host failed, and so it has no result.

  /// 1 for a win, and a half for a draw. With more than two teams, see `EnvSpec::points`.
  double points(Team team) const { return winner ? static_cast<double>(*winner == team) : 0.5; }
};

}  // namespace palestra
