#pragma once

#include <cmath>

#include "learner/algorithms/algorithm.hpp"

namespace palestra {

/// Adam's usual constants.
inline constexpr double first_decay = 0.9;
inline constexpr double second_decay = 0.999;
/// Keeps the ratio of a very stale sample from overflowing.
inline constexpr double largest_log_ratio = 20;
/// Keeps the variety term finite for a choice that no row allows.
inline constexpr double least_share = 1e-6;

/// With an action-value critic: the most that the played action's error counts in the policy's gradient.
inline constexpr double largest_correction = 5;

enum class PolicyLoss : std::uint8_t { clipped_surrogate, cross_entropy };

/// The loss's terms and their fixed weights. Each term is written twice: in native_loss.cpp, and in torch_loss.cpp, the
/// reference that a test holds it to.
struct LossOptions {
  PolicyLoss policy;
  double clip = 0;
  double value_weight = 0;
  double magnet = 0;
  double variety = 0;
};

/// Adam's two, with the corrections for its moments' start at zero.
struct AdamRates {
  float rate = 0;
  float epsilon = 0;

  /// `number` counts among all the optimiser's steps, from 1.
  static AdamRates of_step(std::int64_t number, double learning_rate, double momentum, double epsilon) {
    const double first_correction = 1 - std::pow(momentum, number);
    const double second_correction = std::sqrt(1 - std::pow(second_decay, number));
    return {static_cast<float>(learning_rate * second_correction / first_correction),
            static_cast<float>(epsilon * second_correction)};
  }
};

/// One step of the optimiser. The minibatch is that of all the ranks, and the samples are this one's part of it.
struct SgdStep {
  std::span<const Sample> samples;
  float per_row = 1;  ///< One over the minibatch's rows.
  float advantage_mean = 0;
  float advantage_scale = 1;
  float entropy = 0;
  float target_entropy = 0;
  AdamRates adam;
  AdamRates critic_adam;  ///< For an action-value critic.
};

/// Sums over rows, each divided by its minibatch's rows. The gradient's norm is the whole minibatch's.
struct LossSums : LossTerms {
  double targeted = 0;

  std::array<double*, 9> all() {
    return {&policy, &value, &entropy, &target_entropy, &magnet, &kl, &clipped, &targeted, &gradient_norm};
  }
};

/// The forward pass, the loss, the backward pass and Adam, on one backend. It holds the weights, their average and
/// Adam's moments.
class TrainStep {
 public:
  virtual ~TrainStep() = default;

  /// The steps that are to come, in order. They last until the next call.
  virtual void begin_epoch(std::span<const SgdStep> /*steps*/) {}
  /// One step of Adam, down the clipped gradient of the loss, summed over the ranks.
  virtual void step(const SgdStep& step, Collective& ranks, PhaseTimes& times) = 0;
  /// Added up over the steps since the last call.
  virtual LossSums take_sums() = 0;
  /// Overwrites the first weights of every network that it holds.
  virtual void set_statistics(std::span<const float> statistics) = 0;
  /// Moves the average toward the weights by this share of the way.
  virtual void update_average(double share) = 0;

  virtual std::vector<float> weights() const = 0;
  virtual std::vector<float> average() const = 0;
  /// With only its vectors filled in.
  virtual TrainState state() const = 0;
};

std::unique_ptr<TrainStep> native_train_step(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play,
                                             const TrainState& state);
std::unique_ptr<TrainStep> torch_train_step(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play,
                                            const TrainState& state);
/// For a policy and its action-value critic.
std::unique_ptr<TrainStep> native_action_value_step(const PpoOptions& options, const PlayConfig& play,
                                                    const TrainState& state);
std::unique_ptr<TrainStep> torch_action_value_step(const PpoOptions& options, const PlayConfig& play,
                                                   const TrainState& state);

}  // namespace palestra
