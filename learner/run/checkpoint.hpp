#pragma once

#include "learner/algorithms/algorithm.hpp"
#include "learner/league/league.hpp"
#include "policies/run_policies.hpp"

namespace palestra {

/// All that a run needs to carry on, as one file. A serial run's checkpoints repeat exactly.
struct Checkpoint {
  static constexpr FileFormat format = checkpoint_format;

  std::uint64_t run_id = 0;
  Policy policy;  ///< With the averaged weights, and the decisions trained on.
  TrainState training;
  std::int64_t version = 0;
  League league;
  std::optional<TrainState> exploiter;  ///< During its turn.
  std::int64_t exploiter_decisions = 0;
  Random worker_seeds;
  double progress = 0;
  std::int64_t turn_began = 0;  ///< The version at which the policy, or the exploiter, last took over the training.
  Seconds trained{0};           ///< A serial run with a length in decisions leaves this to its history.
  double imitated_until = 0;    ///< The `imitation.until` that the run has passed, if it has.

  static Checkpoint fresh(const TrainConfig& config);
  static Checkpoint parse(std::string_view bytes);
  std::string to_bytes() const;
};

}  // namespace palestra
