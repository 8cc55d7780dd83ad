#pragma once

#include "learner/data/experience_queue.hpp"
#include "learner/data/predecessors.hpp"

namespace palestra {

/// Samples gathered from their parcels. Refilling it allocates nothing.
struct Minibatch {
  Batch decisions;
  std::vector<float> log_probabilities;
  std::vector<float> advantages;
  std::vector<float> returns;
  Predecessors predecessors;

  void gather(std::span<const Sample> samples);
};

}  // namespace palestra
