#pragma once

#include "engine/clash/detector.hpp"
#include "engine/clash/ladder/game/traits.hpp"

namespace palestra::clash::ladder {

/// The rules of the match, and how players meet it.
struct GameRules : Rules {
  int step = 0;  ///< Ticks between two decisions.
  double result_reward = 1;
  double shaping = 0;  ///< The reward for each elixir of lead.
  bool varies_delay = false;
  Detector detector;
  Traits traits;
  std::vector<int> counted_cards;  ///< Those whose plays the statistics count, in order.
};

GameRules read_game_rules(config::Reader& reader);

}  // namespace palestra::clash::ladder
