#pragma once

#include "learner/algorithms/minibatch_sgd.hpp"

namespace palestra {

/// A gradient over all the legal choices, from an action-value critic that learns by Expected SARSA(λ) with the
/// truncated ratios of Retrace (Munos et al. 2016). Each step works its traces out afresh. docs/algorithms.md has the
/// loss.
class ActionValuePpo final : public MinibatchSgd {
 public:
  /// It makes a critic if the state has none.
  ActionValuePpo(const PpoOptions& ppo, const PlayConfig& play, const TrainState& state);

  bool needs_teacher() const override { return false; }
  TrainState state() const override;

 private:
  Hyperparameters at(const PpoOptions& ppo, double progress) const override {
    return {ppo.epochs, ppo.learning_rate.at(progress), ppo.entropy.at(progress), ppo.target_entropy.at(progress)};
  }
  /// A trace needs them in the order of play.
  void order(std::span<Sample> /*samples*/) override {}
  void schedule(SgdStep& step, const PpoOptions& ppo, double learning_rate, std::int64_t number) const override;
  void check(const LossTerms& terms, const TrainBatch& batch) const override;

  std::int64_t steps_before_critic_;  ///< Negative if the critic came from a longer run.
};

}  // namespace palestra
