#pragma once

#include <vector>

#include "engine/truco/moves.hpp"

namespace palestra::truco {

/// How often a seat has made each call in a match.
class CallCounts {
 public:
  static constexpr int stats = 6;
  static std::vector<std::string> stat_names() {
    return {"hands", "envido_calls", "truco_calls", "accepts", "declines", "folds"};
  }

  void note(Move move) {
    if (!is_card(move)) ++counts_[call_index(move)];
  }

  void add_stats(int hands, std::span<double> totals) const {
    totals[0] += hands;
    const std::array<MoveSet, 5> counted = {envido_calls, truco_calls, {Move::quiero}, {Move::no_quiero}, {Move::mazo}};
    for (std::size_t stat = 1; const MoveSet calls : counted) {
      for (const Move call : calls) totals[stat] += counts_[call_index(call)];
      ++stat;
    }
  }

 private:
  std::array<std::uint8_t, call_count> counts_{};
};

}  // namespace palestra::truco
