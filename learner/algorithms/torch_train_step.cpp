#include "learner/algorithms/torch_feed.hpp"
#include "learner/algorithms/torch_loss.hpp"
#include "learner/algorithms/torch_optimiser.hpp"

namespace palestra {
namespace {

/// On a GPU a step only queues work.
class TorchTrainStep final : public TrainStep {
 public:
  TorchTrainStep(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play, const TrainState& state)
      : max_gradient_norm_(options.max_gradient_norm),
        loss_(loss),
        encoding_(play.encoding),
        device_(options.backend, Device::Role::learning),
        network_(play.graph, encoding_, state.weights, device_),
        average_(play.graph, encoding_, state.average, device_),
        optimiser_(network_, state.first_moments, state.second_moments, device_),
        sums_(device_),
        feed_({&encoding_, options.sequence}, device_) {}

  void begin_epoch(std::span<const SgdStep> steps) override { feed_.begin_epoch(steps); }

  void step(const SgdStep& /*step*/, Collective& ranks, PhaseTimes& times) override {
    const auto on_device = device_.enter();
    auto& held = feed_.next(times);
    const StagedMinibatch& columns = held.columns;
    Stopwatch stopwatch(&times);
    const auto find_gradients = [&] {
      const Loss loss = loss_of(network_, average_, columns, loss_, ranks);
      stopwatch.lap(Phase::forward);
      sums_.values.add_(loss.sums);
      optimiser_.gradients.zero_();
      loss.total.backward();
    };
    // Collectives stay out of graphs, and the variety term has one in its middle.
    const bool confers = loss_.variety > 0 && ranks.size() > 1;
    confers ? find_gradients() : held.gradients.run(device_, find_gradients);
    stopwatch.lap(Phase::backward);
    stopwatch.by_the_clock(Phase::ranks, [&] { ranks.sum(optimiser_.gradients); });
    held.adam.run(device_, [&] {
      sums_.values[-1].add_(optimiser_.step(columns[StagedMinibatch::rate], columns[StagedMinibatch::epsilon],
                                            first_decay, max_gradient_norm_));
    });
    stopwatch.lap(Phase::optimiser);
  }

  LossSums take_sums() override { return sums_.take(device_); }

  void set_statistics(std::span<const float> statistics) override {
    overwrite_first({&network_, &average_}, statistics, device_);
  }

  void update_average(double share) override {
    const auto on_device = device_.enter();
    average_.weights().lerp_(network_.weights(), share);
  }

  std::vector<float> weights() const override { return fetch(network_.weights(), device_); }
  std::vector<float> average() const override { return fetch(average_.weights(), device_); }
  TrainState state() const override {
    return {weights(), average(), fetch(optimiser_.first_moments, device_), fetch(optimiser_.second_moments, device_)};
  }

 private:
  double max_gradient_norm_;
  LossOptions loss_;
  Encoding encoding_;
  Device device_;
  Network network_;
  Network average_;
  TorchOptimiser optimiser_;
  DeviceSums sums_;
  DeviceFeed<StagedMinibatch> feed_;
};

}  // namespace

std::unique_ptr<TrainStep> torch_train_step(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play,
                                            const TrainState& state) {
  return std::make_unique<TorchTrainStep>(options, loss, play, state);
}

}  // namespace palestra
