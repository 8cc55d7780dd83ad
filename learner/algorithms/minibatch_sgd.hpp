#pragma once

#include "learner/algorithms/running_statistics.hpp"
#include "learner/algorithms/train_step.hpp"

namespace palestra {

/// What the algorithms share: epochs of Adam over shuffled minibatches, and a running average of the
/// weights.
class MinibatchSgd : public Algorithm {
 public:
  Outcome update(const TrainBatch& batch, double progress, const std::stop_token& stop) override;

  std::int64_t updates() const override { return updates_; }
  std::vector<float> weights() const override { return train_step_->weights(); }
  std::vector<float> average() const override { return train_step_->average(); }
  TrainState state() const override;

 protected:
  /// Those that may change from one update to the next.
  struct Hyperparameters {
    int epochs;
    double learning_rate;
    double entropy = 0;
    double target_entropy = 0;
  };

  MinibatchSgd(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play, const TrainState& state);
  MinibatchSgd(PpoOptions options, std::unique_ptr<TrainStep> train_step, const Graph& graph, const TrainState& state);

  [[noreturn]] void diverged(std::string_view cause) const;

 private:
  virtual Hyperparameters at(const PpoOptions& options, double progress) const = 0;
  /// Before each epoch. By default it shuffles them, keeping each `PpoOptions::sequence` together.
  virtual void order(std::span<Sample> samples);
  /// Sets the step's rates. `number` counts among all the optimiser's steps, from 1.
  virtual void schedule(SgdStep& step, const PpoOptions& options, double learning_rate, std::int64_t number) const;
  /// May call `diverged`.
  virtual void check(const LossTerms& /*terms*/, const TrainBatch& /*batch*/) const {}

  PpoOptions options_;
  std::unique_ptr<TrainStep> train_step_;
  RunningStatistics statistics_;
  std::int64_t updates_;
  std::int64_t steps_;
  Random random_;
  std::vector<Sample> shuffled_;
};

}  // namespace palestra
