#include "learner/algorithms/torch_action_value_loss.hpp"
#include "learner/algorithms/torch_feed.hpp"
#include "learner/algorithms/torch_optimiser.hpp"

namespace palestra {
namespace {

Network critic_of(const PlayConfig& play, std::span<const float> weights, const Device& device) {
  const auto [graph, encoding] = Graph::critic_of(play.graph, play.encoding);
  return {graph, encoding, weights, device};
}

class TorchActionValueStep final : public TrainStep {
 public:
  TorchActionValueStep(const PpoOptions& options, const PlayConfig& play, const TrainState& state)
      : options_(options),
        encoding_(play.encoding),
        device_(options.backend, Device::Role::learning),
        policy_(play.graph, encoding_, state.weights, device_),
        average_(play.graph, encoding_, state.average, device_),
        magnet_(play.graph, encoding_, state.magnet, device_),
        critic_(critic_of(play, state.critic, device_)),
        of_policy_(policy_, state.first_moments, state.second_moments, device_),
        of_critic_(critic_, state.critic_first_moments, state.critic_second_moments, device_),
        sums_(device_),
        feed_({&encoding_, &options_}, device_) {
    const auto on_device = device_.enter();
    options_.bonus.resize(encoding_.choices);
    bonus_ = to_tensor(options_.bonus).to(device_.place());
  }

  void begin_epoch(std::span<const SgdStep> steps) override { feed_.begin_epoch(steps); }

  void step(const SgdStep& /*step*/, Collective& ranks, PhaseTimes& times) override {
    const auto on_device = device_.enter();
    auto& held = feed_.next(times);
    const StagedTraces& columns = held.columns;
    Stopwatch stopwatch(&times);
    held.gradients.run(device_, [&] {
      const Loss loss = action_value_loss(policy_, magnet_, critic_, columns, options_, bonus_);
      stopwatch.lap(Phase::forward);
      sums_.values.add_(loss.sums);
      of_policy_.gradients.zero_();
      of_critic_.gradients.zero_();
      loss.total.backward();
    });
    stopwatch.lap(Phase::backward);
    stopwatch.by_the_clock(Phase::ranks, [&] {
      ranks.sum(of_policy_.gradients);
      ranks.sum(of_critic_.gradients);
    });
    held.adam.run(device_, [&] {
      const double most = options_.max_gradient_norm;
      sums_.values[-1].add_(
          of_policy_.step(columns[StagedTraces::rate], columns[StagedTraces::epsilon], options_.momentum, most));
      // The value loss is then no longer finite, if the critic's gradient was not.
      sums_.values[1].add_(
          of_critic_.step(columns[StagedTraces::critic_rate], columns[StagedTraces::critic_epsilon], first_decay, most)
              .mul(0));
      magnet_.weights().lerp_(policy_.weights(), 1 - options_.magnet_decay);
    });
    stopwatch.lap(Phase::optimiser);
  }

  LossSums take_sums() override { return sums_.take(device_); }

  void set_statistics(std::span<const float> statistics) override {
    overwrite_first({&policy_, &average_, &magnet_, &critic_}, statistics, device_);
  }

  void update_average(double share) override {
    const auto on_device = device_.enter();
    average_.weights().lerp_(policy_.weights(), share);
  }

  std::vector<float> weights() const override { return fetch(policy_.weights(), device_); }
  std::vector<float> average() const override { return fetch(average_.weights(), device_); }
  TrainState state() const override {
    return {.weights = weights(),
            .average = average(),
            .first_moments = fetch(of_policy_.first_moments, device_),
            .second_moments = fetch(of_policy_.second_moments, device_),
            .magnet = fetch(magnet_.weights(), device_),
            .critic = fetch(critic_.weights(), device_),
            .critic_first_moments = fetch(of_critic_.first_moments, device_),
            .critic_second_moments = fetch(of_critic_.second_moments, device_)};
  }

 private:
  PpoOptions options_;
  Encoding encoding_;
  Device device_;
  Network policy_;
  Network average_;
  Network magnet_;
  Network critic_;
  TorchOptimiser of_policy_;
  TorchOptimiser of_critic_;
  DeviceSums sums_;
  at::Tensor bonus_;
  DeviceFeed<StagedTraces> feed_;
};

}  // namespace

std::unique_ptr<TrainStep> torch_action_value_step(const PpoOptions& options, const PlayConfig& play,
                                                   const TrainState& state) {
  return std::make_unique<TorchActionValueStep>(options, play, state);
}

}  // namespace palestra
