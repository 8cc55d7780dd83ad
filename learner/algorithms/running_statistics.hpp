#pragma once

#include "learner/data/experience_queue.hpp"

namespace palestra {

/// Keeps up a network's `Normalization`: the mean and deviation of each real input over the whole run, and the size of
/// the recent returns.
class RunningStatistics {
 public:
  RunningStatistics(const Graph& graph, std::span<const float> weights);

  /// Takes in the batches of all the ranks. `updates` have come before this one.
  void add(const TrainBatch& batch, std::int64_t updates);
  /// The first of the weights; empty if the graph normalises nothing.
  std::span<const float> values() const { return values_; }

 private:
  std::size_t reals_;
  bool scaled_value_;
  std::vector<Field> fields_;  ///< Those among the reals.
  std::vector<float> values_;
};

}  // namespace palestra
