#pragma once

#include "learner/pool.hpp"
#include "learner/ppo.hpp"

namespace palestra {

/// All that a run needs to carry on, as one file. It holds no clock time, so a serial run's checkpoints repeat exactly.
struct Checkpoint {
  static constexpr FileFormat format{"palestra-checkpoint", 1};

  std::uint64_t run_id = 0;
  Policy policy;  ///< With the averaged weights, and the decisions trained on.
  PpoState ppo;
  PoolState pool;
  Random worker_seeds;
  double progress = 0;

  static Checkpoint fresh(const TrainConfig& config);
  static Checkpoint parse(std::string_view bytes);
  std::string to_bytes() const;
};

}  // namespace palestra
