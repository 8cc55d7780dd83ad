#pragma once

#include "engine/truco/pairs/moves.hpp"
#include "policies/bots/truco/situation.hpp"

namespace palestra::truco {

/// Bets whatever it holds. It shows up an opponent that gives way too readily.
struct Bully {
  static bool guarded() { return false; }
  static Move choose(const View& view, Random& random);
  /// It never signs.
  static pairs::AnyMove choose(const pairs::View& view, Random& random);
};

}  // namespace palestra::truco
