// The score agent: how the state of the game bears on risk.
#pragma once

#include <algorithm>

namespace palestra::mus {

struct Standing {
  static constexpr int rival_close = 5;

  int need;
  int rivals_need;
  int target;

  constexpr bool rivals_are_close() const { return rivals_need <= rival_close; }
  constexpr bool leading() const { return need < rivals_need && !rivals_are_close(); }
  /// Whether the rivals' refusal of an órdago over this stake would win the game.
  constexpr bool finishing(int stake) const { return need <= std::max(1, stake); }

  /// For risk, from 0 to 1.
  constexpr double appetite() const {
    return std::clamp(0.5 + (need - rivals_need) / (2.0 * target), rivals_are_close() ? 0.8 : 0.0, 1.0);
  }
  /// The chance of winning a lance from which staking the game on it beats playing on.
  constexpr double ordago_threshold() const {
    return std::clamp(0.55 - (need - rivals_need) / (3.0 * target), 0.3, rivals_need <= 3 ? 0.4 : 0.75);
  }
  /// In tantos.
  constexpr double game_value() const { return need + rivals_need; }
  constexpr double tanto_utility() const { return 1 + 3.0 / need; }
};

}  // namespace palestra::mus
