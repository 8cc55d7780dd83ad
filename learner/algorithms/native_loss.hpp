// The loss of torch_loss.hpp, with its gradient worked out by hand and no tensor in between.
#pragma once

#include "learner/algorithms/train_step.hpp"
#include "learner/data/minibatch.hpp"
#include "policies/network/native/policy_output.hpp"

namespace palestra {

/// Works through a minibatch, or one thread's part of it, some samples at a time.
class NativeLoss {
 public:
  /// `average` is what the magnet pulls toward. All must outlive this.
  NativeLoss(const LossOptions& options, const Encoding& encoding, int sequence, const native::Parameters& weights,
             const native::Parameters& average);

  void forward(std::span<const Sample> samples, Stopwatch& stopwatch);
  /// Of the choices, in the last `forward`.
  const native::Matrix& probabilities() const { return output_.choices.probabilities; }
  /// Adds the last `forward`'s samples to the gradients and the sums.
  /// `costs`, if any, is one row: the variety term's gradient in each choice's probability.
  void backward(const SgdStep& step, const native::Matrix* costs, Stopwatch& stopwatch);

  native::Parameters gradients;
  LossSums sums;  ///< Not yet divided.

 private:
  float grad_log_probability(float log_probability, int row, const SgdStep& step);
  /// For an action that is a vector, whose one choice is certain. Returns what the above does.
  float components_backward(int row, const SgdStep& step);
  void policy_backward(const SgdStep& step, const native::Matrix* costs);
  void values_backward(const SgdStep& step);

  const LossOptions& options_;
  const Encoding& encoding_;
  int sequence_;
  Minibatch minibatch_;
  TargetedRows targeted_;
  native::PolicyOutput output_;
  native::PolicyOutput magnet_output_;
  std::vector<float> values_;
  std::vector<float> grad_log_probabilities_;  ///< The loss's gradient in the log-probability of each row's action.
  std::vector<float> grad_target_log_probabilities_;
  std::vector<std::uint16_t> picks_;
};

}  // namespace palestra
