#pragma once

#include "learner/run/run_folder.hpp"

namespace palestra {

/// The policies that a run keeps for good, so that any moment of it can be played. They are those of the first updates
/// to reach round numbers of decisions, which are what people ask for, and none is ever replaced.
class Snapshots {
 public:
  explicit Snapshots(const RunFiles& run) : run_(run) {}

  /// Whether an update from `before` decisions to `after` reaches such a number: 1, 2 or 5 times a power of ten or,
  /// past the first 5% of the run, one of sixteen in each power of ten.
  static bool is_due(std::int64_t before, std::int64_t after, double progress);

  /// One that the disk will not take waits for `flush`.
  void add(Policy policy);
  /// Throws `std::system_error` unless all are written.
  void flush();

 private:
  const RunFiles& run_;
  std::vector<Policy> unwritten_;
};

}  // namespace palestra
