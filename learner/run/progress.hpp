#pragma once

#include "learner/options.hpp"

namespace palestra {

/// How far a run has come, from 0 to 1. It is worked out from the run's length, so a lengthened run goes back.
class Progress {
 public:
  /// What earlier invocations trained.
  Progress(Length length, std::int64_t earlier_decisions, Seconds earlier_time)
      : length_(length), earlier_decisions_(earlier_decisions), earlier_time_(earlier_time) {}

  /// The share of this invocation that is done, toward whichever limit comes first. At 1 it ends.
  double of_invocation(std::int64_t decisions, Seconds elapsed) const;

  /// By decisions if the run has a length in them, and otherwise by time. This invocation has run for `elapsed`, and
  /// trained for `trained` of that.
  double of_run(std::int64_t decisions, Seconds elapsed, Seconds trained) const;

  /// Until this invocation ends, at the pace that it has trained at; `Seconds::max()` if there is no telling.
  Seconds time_left(std::int64_t decisions, Seconds elapsed, Seconds trained) const;

 private:
  Length length_;
  std::int64_t earlier_decisions_;
  Seconds earlier_time_;
};

}  // namespace palestra
