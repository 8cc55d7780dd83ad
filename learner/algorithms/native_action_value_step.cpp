#include <atomic>
#include <deque>
#include <ranges>

#include "core/busy_cores.hpp"
#include "core/thread_pool.hpp"
#include "learner/algorithms/native_action_value_loss.hpp"
#include "learner/algorithms/native_optimiser.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

class NativeActionValueStep final : public TrainStep {
 public:
  NativeActionValueStep(PpoOptions options, const PlayConfig& play, TrainState state)
      : options_(std::move(options)), state_(std::move(state)), networks_(play) {}

  void step(const SgdStep& step, Collective& ranks, PhaseTimes& times) override {
    Stopwatch stopwatch(&times);
    networks_.policy.load(state_.weights);
    networks_.critic.load(state_.critic);
    if (options_.magnet > 0) networks_.magnet.load(state_.magnet);
    stopwatch.lap(Phase::optimiser);
    find_gradients(step);
    stopwatch.skip();

    Share& first = shares_.front();
    for (Share& share : shares()) {
      if (&share != &first) native::add(share.policy_gradients, first.policy_gradients);
      if (&share != &first) native::add(share.critic_gradients, first.critic_gradients);
      move_sums(share.loss.sums, sums_, step.per_row);
      times += std::exchange(share.times, {});
    }
    const double most = options_.max_gradient_norm;
    const NativeOptimiser policy{state_.weights, state_.first_moments, state_.second_moments, options_.momentum, most};
    const NativeOptimiser critic{state_.critic, state_.critic_first_moments, state_.critic_second_moments, first_decay,
                                 most};
    sums_.gradient_norm += policy.step(first.policy_gradients, step.adam, ranks, stopwatch);
    // The loss is then no longer finite, if the critic's gradient was not.
    sums_.value += 0 * critic.step(first.critic_gradients, step.critic_adam, ranks, stopwatch);
    move_toward(state_.magnet, state_.weights, 1 - options_.magnet_decay);
    stopwatch.lap(Phase::optimiser);
  }

  LossSums take_sums() override { return std::exchange(sums_, {}); }
  void set_statistics(std::span<const float> statistics) override {
    for (auto* weights : {&state_.weights, &state_.average, &state_.magnet, &state_.critic}) {
      std::ranges::copy(statistics, weights->begin());
    }
  }
  void update_average(double share) override { move_toward(state_.average, state_.weights, share); }

  std::vector<float> weights() const override { return state_.weights; }
  std::vector<float> average() const override { return state_.average; }
  TrainState state() const override { return state_; }

 private:
  /// One thread's part of a minibatch.
  struct Share {
    explicit Share(const NativeActionValueStep& whole)
        : loss(whole.options_, whole.networks_),
          policy_gradients(whole.state_.weights.size()),
          critic_gradients(whole.state_.critic.size()) {}

    NativeActionValueLoss loss;
    std::vector<float> policy_gradients;
    std::vector<float> critic_gradients;
    PhaseTimes times;
  };

  std::ranges::subrange<std::deque<Share>::iterator> shares() {
    return {shares_.begin(), shares_.begin() + static_cast<std::ptrdiff_t>(in_use_)};
  }

  /// Tiles go to whichever thread is free, since some share their core with a worker.
  void find_gradients(const SgdStep& step) {
    constexpr std::size_t tile = Traces::tile;
    const std::size_t count =
        std::clamp<std::size_t>(step.samples.size() / tile, 1, BusyCore::room_for(compute_threads()));
    in_use_ = count;
    while (shares_.size() < count) shares_.emplace_back(*this);
    std::atomic<std::size_t> taken = 0;
    threads_.run(static_cast<int>(count), [&](int index) {
      ignore_denormals();
      Share& share = shares_[index];
      Stopwatch stopwatch(&share.times);
      for (std::size_t first = 0; (first = taken.fetch_add(tile)) < step.samples.size();) {
        share.loss.add(step.samples.subspan(first, std::min(tile, step.samples.size() - first)), step, stopwatch);
      }
      share.loss.policy_gradients.move_gradients_to(share.policy_gradients);
      share.loss.critic_gradients.move_gradients_to(share.critic_gradients);
      stopwatch.lap(Phase::optimiser);
    });
  }

  PpoOptions options_;
  TrainState state_;  ///< Only its vectors are kept up.
  ActionValueNetworks networks_;
  std::deque<Share> shares_;
  std::size_t in_use_ = 0;  ///< Of them, in this step.
  ThreadPool threads_;
  LossSums sums_;
};

}  // namespace

std::unique_ptr<TrainStep> native_action_value_step(const PpoOptions& options, const PlayConfig& play,
                                                    const TrainState& state) {
  return std::make_unique<NativeActionValueStep>(options, play, state);
}

}  // namespace palestra
