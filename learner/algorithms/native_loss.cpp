#include "learner/algorithms/native_loss.hpp"

#include <cmath>

#include "policies/network/native/components.hpp"

namespace palestra {

NativeLoss::NativeLoss(const LossOptions& options, const Encoding& encoding, int sequence,
                       const native::Parameters& weights, const native::Parameters& average)
    : gradients(weights.kernels, weights.graph, encoding),
      options_(options),
      encoding_(encoding),
      sequence_(sequence),
      minibatch_{Batch(encoding)},
      targeted_(minibatch_.decisions.view(), encoding),
      output_(weights),
      magnet_output_(average) {}

void NativeLoss::forward(std::span<const Sample> samples, Stopwatch& stopwatch) {
  minibatch_.gather(samples);
  const BatchView decisions = minibatch_.decisions.view();
  const native::Sequences sequences{minibatch_.predecessors.rows(), sequence_};
  targeted_ = TargetedRows(decisions, encoding_);
  stopwatch.split(Phase::batching);
  output_.compute(decisions, sequences, targeted_, encoding_, stopwatch);
  if (options_.magnet > 0) magnet_output_.compute(decisions, sequences, targeted_, encoding_, stopwatch);
}

void NativeLoss::backward(const SgdStep& step, const native::Matrix* costs, Stopwatch& stopwatch) {
  values_.resize(minibatch_.decisions.size());
  for (int row = 0; row < std::ssize(values_); ++row) values_[row] = output_.pass.value(row);
  policy_backward(step, costs);
  values_backward(step);
  stopwatch.split(Phase::loss);
  output_.pass.backward(minibatch_.decisions.view(), targeted_, gradients);
  stopwatch.split(Phase::backward);
}

float NativeLoss::grad_log_probability(float log_probability, int row, const SgdStep& step) {
  if (options_.policy == PolicyLoss::cross_entropy) {
    sums.policy -= log_probability;
    return -step.per_row;
  }
  const auto clip = static_cast<float>(options_.clip);
  const float advantage = (minibatch_.advantages[row] - step.advantage_mean) * step.advantage_scale;
  const float log_ratio = std::min<float>(log_probability - minibatch_.log_probabilities[row], largest_log_ratio);
  const float ratio = std::exp(log_ratio);
  const float gain = ratio * advantage;
  const float clipped_gain = std::clamp(ratio, 1 - clip, 1 + clip) * advantage;
  sums.policy -= std::min(gain, clipped_gain);
  sums.kl += ratio - 1 - log_ratio;
  sums.clipped += std::abs(ratio - 1) > clip ? 1 : 0;
  return gain <= clipped_gain && log_ratio < largest_log_ratio ? -gain * step.per_row : 0;
}

float NativeLoss::components_backward(int row, const SgdStep& step) {
  const BatchView rows = minibatch_.decisions.view();
  const std::span<float> outputs = output_.pass.components()[row];
  const auto [log_probability, entropy] = native::component_terms(encoding_, rows, row, outputs);
  const float gradient = grad_log_probability(log_probability, row, step);
  native::components_backward(encoding_, rows, row, {gradient, -step.entropy * step.per_row}, outputs);
  sums.entropy += entropy;
  return gradient;
}

void NativeLoss::policy_backward(const SgdStep& step, const native::Matrix* costs) {
  const std::vector<Action>& actions = minibatch_.decisions.actions;
  picks_.clear();
  grad_log_probabilities_.clear();
  grad_target_log_probabilities_.clear();
  for (int row = 0, targeted_row = 0; const auto [choice, target] : actions) {
    const bool has_target = encoding_.takes_target(choice);
    const float target_log_probability = has_target ? output_.targets.logs[targeted_row++][target] : 0;
    picks_.push_back(choice);
    grad_log_probabilities_.push_back(
        encoding_.components.empty()
            ? grad_log_probability(output_.choices.logs[row][choice] + target_log_probability, row, step)
            : components_backward(row, step));
    if (has_target) grad_target_log_probabilities_.push_back(grad_log_probabilities_.back());
    ++row;
  }

  const float magnet = static_cast<float>(options_.magnet) * step.per_row;
  const native::Spread for_choices =
      softmax_backward(output_.choices,
                       {.picks = picks_,
                        .grad_log_probabilities = grad_log_probabilities_,
                        .entropy = step.entropy * step.per_row,
                        .magnet = magnet,
                        .anchor = options_.magnet > 0 ? &magnet_output_.choices : nullptr,
                        .costs = costs},
                       output_.pass.head());
  sums.entropy += for_choices.entropy;
  sums.magnet += for_choices.divergence;
  if (targeted_.rows.empty()) return;

  picks_.assign(targeted_.targets.begin(), targeted_.targets.end());
  const native::Spread for_targets =
      softmax_backward(output_.targets,
                       {.picks = picks_,
                        .grad_log_probabilities = grad_target_log_probabilities_,
                        .entropy = step.target_entropy * step.per_row,
                        .magnet = magnet,
                        .anchor = options_.magnet > 0 ? &magnet_output_.targets : nullptr},
                       output_.pass.targets());
  sums.target_entropy += for_targets.entropy;
  sums.magnet += for_targets.divergence;
  sums.targeted += static_cast<double>(picks_.size());
}

/// With a critic that sees the hidden state, its error and the plain value's count half each.
void NativeLoss::values_backward(const SgdStep& step) {
  native::Pass& pass = output_.pass;
  const bool informed = pass.corrections().rows() > 0;
  const float share = informed ? 0.5F : 1.0F;
  const float slope = 2 * share * static_cast<float>(options_.value_weight) * step.per_row;
  for (int row = 0; row < std::ssize(values_); ++row) {
    const float error = values_[row] - minibatch_.returns[row] / pass.value_scale();
    sums.value += share * error * error;
    pass.head()[row].back() = slope * error;
    if (!informed) continue;
    const float informed_error = error + pass.correction(row);
    sums.value += share * informed_error * informed_error;
    pass.corrections()[row][0] = slope * informed_error;
  }
}

}  // namespace palestra
