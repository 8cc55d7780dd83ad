#pragma once

#include <vector>

#include "engine/decisions.hpp"
#include "engine/turn.hpp"

namespace palestra {

/// Moves as a network would have seen and made them, for it to imitate. A move that no unmasked action names is left
/// out.
class Transcript {
 public:
  explicit Transcript(const Encoding& encoding) : decisions_(encoding), draft_(encoding) {}

  const Decisions& decisions() const { return decisions_; }
  /// One for each row.
  const std::vector<Turn>& turns() const { return turns_; }

  void clear() {
    decisions_.clear();
    turns_.clear();
  }

  /// `fill` writes one whole row into the `Decisions` that it is given.
  void add(const Turn& turn, auto fill) {
    draft_.clear();
    fill(draft_);
    const auto [choice, target] = draft_.actions.front();
    const auto targets = draft_.target_masks[0];
    if (draft_.choice_masks[0][choice] == 0 || (!targets.empty() && targets[target] == 0)) return;
    decisions_.add_row(draft_, 0);
    turns_.push_back(turn);
  }

 private:
  Decisions decisions_;
  std::vector<Turn> turns_;
  Decisions draft_;
};

}  // namespace palestra
