// Includes LibTorch: only for ppo.cpp and its tests.
#pragma once

#include "learner/intake.hpp"
#include "learner/ppo.hpp"
#include "policies/network/network.hpp"

namespace palestra {

/// Samples gathered from their parcels. Refilling it allocates nothing.
struct Minibatch {
  Decisions decisions;
  std::vector<float> log_probabilities;
  std::vector<float> advantages;
  std::vector<float> returns;

  void gather(std::span<const Sample> samples);
};

struct Loss {
  at::Tensor total;
  LossTerms terms;

  void add(const at::Tensor& term, double weight, double LossTerms::* reported);
};

/// The clipped PPO objective with its value, entropy, variety and magnet terms. `average` is the network that the
/// magnet pulls toward, and `progress` places the schedules.
Loss ppo_loss(const Network& network, const Network& average, const Encoding& encoding, const Minibatch& minibatch,
              const PpoOptions& options, double progress);

/// The cross-entropy of a teacher's moves, and the value term, so that PPO starts with a critic.
Loss imitation_loss(const Network& network, const Encoding& encoding, const Minibatch& minibatch,
                    const PpoOptions& options);

}  // namespace palestra
