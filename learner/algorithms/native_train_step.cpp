#include <atomic>
#include <deque>
#include <ranges>

#include "core/busy_cores.hpp"
#include "core/thread_pool.hpp"
#include "learner/algorithms/native_loss.hpp"
#include "learner/algorithms/native_optimiser.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

/// Samples that go forward and back together, so that their activations stay in the cache. No thread gets fewer.
constexpr std::size_t usual_tile = 128;

class NativeTrainStep final : public TrainStep {
 public:
  NativeTrainStep(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play, const TrainState& state)
      : max_gradient_norm_(options.max_gradient_norm),
        loss_(loss),
        sequence_(options.sequence),
        tile_(std::max<std::size_t>(1, usual_tile / sequence_) * sequence_),
        encoding_(play.encoding),
        state_{state.weights, state.average, state.first_moments, state.second_moments},
        weights_(native::simd_kernels(play.precision), play.graph, encoding_, native::Parameters::Use::both_ways),
        average_(weights_.kernels, play.graph, encoding_) {
    load_average();
  }

  void step(const SgdStep& step, Collective& ranks, PhaseTimes& times) override {
    Stopwatch stopwatch(&times);
    weights_.load(state_.weights);
    share_out(step.samples);
    stopwatch.lap(Phase::optimiser);
    find_gradients(step, ranks);
    stopwatch.skip();

    std::vector<float>& gradients = shares_.front().gradients;
    for (Share& share : shares()) {
      if (&share.gradients != &gradients) native::add(share.gradients, gradients);
      move_sums(share.loss.sums, sums_, step.per_row);
      times += std::exchange(share.times, {});
    }
    const NativeOptimiser optimiser{state_.weights, state_.first_moments, state_.second_moments, first_decay,
                                    max_gradient_norm_};
    sums_.gradient_norm += optimiser.step(gradients, step.adam, ranks, stopwatch);
    stopwatch.lap(Phase::optimiser);
  }

  LossSums take_sums() override { return std::exchange(sums_, {}); }

  void set_statistics(std::span<const float> statistics) override {
    for (auto* weights : {&state_.weights, &state_.average}) std::ranges::copy(statistics, weights->begin());
    load_average();
  }

  void update_average(double share) override {
    move_toward(state_.average, state_.weights, share);
    load_average();
  }

  std::vector<float> weights() const override { return state_.weights; }
  std::vector<float> average() const override { return state_.average; }
  TrainState state() const override { return state_; }

 private:
  /// One thread's part of a minibatch.
  struct Share {
    explicit Share(const NativeTrainStep& whole)
        : loss(whole.loss_, whole.encoding_, whole.sequence_, whole.weights_, whole.average_),
          gradients(whole.state_.weights.size()) {}

    NativeLoss loss;
    std::vector<float> gradients;
    std::span<const Sample> samples;
    PhaseTimes times;
  };

  std::ranges::subrange<std::deque<Share>::iterator> shares() {
    return {shares_.begin(), shares_.begin() + static_cast<std::ptrdiff_t>(in_use_)};
  }

  void load_average() {
    if (loss_.magnet > 0) average_.load(state_.average);
  }

  void share_out(std::span<const Sample> samples) {
    const std::size_t count = std::clamp<std::size_t>(samples.size() / tile_, 1, BusyCore::room_for(compute_threads()));
    in_use_ = count;
    while (shares_.size() < count) shares_.emplace_back(*this);
    const auto start_of = [&](std::size_t share) {
      return share == count ? samples.size() : samples.size() * share / count / sequence_ * sequence_;
    };
    for (std::size_t i = 0; i < count; ++i)
      shares_[i].samples = samples.subspan(start_of(i), start_of(i + 1) - start_of(i));
  }

  void find_gradients(const SgdStep& step, Collective& ranks) {
    const auto on_each = [&](const auto& work) {
      threads_.run(static_cast<int>(in_use_), [&](int index) {
        ignore_denormals();
        Stopwatch stopwatch(&shares_[index].times);
        work(shares_[index], stopwatch);
        stopwatch.lap(Phase::optimiser);
      });
    };
    // The variety term needs the whole minibatch's probabilities before any row can go back.
    std::optional<native::Matrix> costs;
    if (loss_.variety > 0) {
      on_each([&](Share& share, Stopwatch& stopwatch) { share.loss.forward(share.samples, stopwatch); });
      costs = variety_costs(step, ranks);
    }
    // Otherwise tiles go to whichever thread is free, since some share their core with a worker.
    std::atomic<std::size_t> taken = 0;
    on_each([&](Share& share, Stopwatch& stopwatch) {
      if (costs) share.loss.backward(step, &*costs, stopwatch);
      for (std::size_t first = 0; !costs && (first = taken.fetch_add(tile_)) < step.samples.size();) {
        share.loss.forward(step.samples.subspan(first, std::min(tile_, step.samples.size() - first)), stopwatch);
        share.loss.backward(step, nullptr, stopwatch);
      }
      share.loss.gradients.move_gradients_to(share.gradients);
    });
  }

  native::Matrix variety_costs(const SgdStep& step, Collective& ranks) {
    native::Matrix costs(1, encoding_.choices);
    for (const Share& share : shares()) add_rows(share.loss.probabilities(), costs);
    ranks.sum(costs[0]);
    for (float& cost : costs[0]) {
      cost = static_cast<float>(-loss_.variety * step.per_row / (cost * step.per_row + least_share));
    }
    return costs;
  }

  double max_gradient_norm_;
  LossOptions loss_;
  int sequence_;
  std::size_t tile_;  ///< Whole sequences.
  Encoding encoding_;
  TrainState state_;  ///< Only its vectors are kept up.
  native::Parameters weights_;
  native::Parameters average_;
  std::deque<Share> shares_;
  std::size_t in_use_ = 0;  ///< Of them, in this step.
  ThreadPool threads_;
  LossSums sums_;
};

}  // namespace

std::unique_ptr<TrainStep> native_train_step(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play,
                                             const TrainState& state) {
  return std::make_unique<NativeTrainStep>(options, loss, play, state);
}

}  // namespace palestra
