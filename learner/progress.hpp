#pragma once

#include "learner/options.hpp"

namespace palestra {

/// How far a run has come, from 0 to 1, toward whichever of its limits comes first. An invocation spreads what was
/// left when it started over its own length, so progress never goes back.
class Progress {
 public:
  Progress(Length length, std::int64_t starting_decisions, double starting_progress)
      : length_(length), starting_decisions_(starting_decisions), starting_progress_(starting_progress) {}

  /// The share of this invocation that is done. At 1 it ends.
  double of_invocation(std::int64_t decisions, Seconds elapsed) const;
  double of_run(std::int64_t decisions, Seconds elapsed) const;

 private:
  Length length_;
  std::int64_t starting_decisions_;
  double starting_progress_;
};

}  // namespace palestra
