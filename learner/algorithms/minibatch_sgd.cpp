#include "learner/algorithms/minibatch_sgd.hpp"

#include <cmath>

#include "core/text.hpp"
#include "policies/network/native/adam.hpp"

namespace palestra {
namespace {

/// Larger than Adam's usual one, as PPO is usually run.
constexpr double adam_epsilon = 1e-5;
/// Keeps normalised advantages finite when all are equal.
constexpr double least_spread = 1e-8;

/// Cuts this rank's samples into minibatches, each with what it must know of the other ranks' parts.
std::vector<SgdStep> split_into_minibatches(std::span<const Sample> samples, std::size_t minibatches, bool normalize,
                                            Collective& ranks) {
  constexpr std::size_t powers = 3;  // of the advantages, from the 0th, summed
  std::vector<SgdStep> steps(minibatches);
  std::vector<double> sums(minibatches * powers);
  for (std::size_t part = 0; part < minibatches; ++part) {
    const std::size_t begin = samples.size() * part / minibatches;
    steps[part].samples = samples.subspan(begin, samples.size() * (part + 1) / minibatches - begin);
    std::array<double, powers> sum{};
    for (const Sample& sample : steps[part].samples) {
      const double advantage = sample.advantage;
      sum = {sum[0] + 1, sum[1] + advantage, sum[2] + advantage * advantage};
    }
    std::ranges::copy(sum, &sums[part * powers]);
  }
  ranks.sum(sums);
  for (const double* sum = sums.data(); SgdStep& step : steps) {
    const double rows = std::max(1.0, sum[0]);
    const double mean = sum[1] / rows;
    const double spread = std::sqrt(std::max(0.0, sum[2] / rows - mean * mean));
    step.per_row = static_cast<float>(1 / rows);
    step.advantage_mean = normalize ? static_cast<float>(mean) : 0;
    step.advantage_scale = normalize ? static_cast<float>(1 / (spread + least_spread)) : 1;
    sum += powers;
  }
  return steps;
}

LossTerms means_of(LossSums sums, std::int64_t steps, Collective& ranks) {
  sums.gradient_norm /= ranks.size();
  std::vector<double> numbers;
  for (const double* sum : sums.all()) numbers.push_back(*sum / static_cast<double>(steps));
  ranks.sum(numbers);
  for (auto next = numbers.begin(); double* sum : sums.all()) *sum = *next++;
  if (sums.targeted > 0) sums.target_entropy /= sums.targeted;
  return static_cast<const LossTerms&>(sums);
}

}  // namespace

MinibatchSgd::MinibatchSgd(const PpoOptions& options, const LossOptions& loss, const PlayConfig& play,
                           const TrainState& state)
    : MinibatchSgd(
          options,
          (options.backend == Backend::native ? native_train_step : torch_train_step)(options, loss, play, state),
          play.graph, state) {}

MinibatchSgd::MinibatchSgd(PpoOptions options, std::unique_ptr<TrainStep> train_step, const Graph& graph,
                           const TrainState& state)
    : options_(std::move(options)),
      train_step_(std::move(train_step)),
      statistics_(graph, state.weights),
      updates_(state.updates),
      steps_(state.steps),
      random_(state.random) {}

void MinibatchSgd::diverged(std::string_view cause) const {
  throw std::runtime_error(concat("training diverged in update ", updates_ + 1, ": ", cause,
                                  ", and were neither published nor saved. Try a lower ppo.learning_rate"));
}

void MinibatchSgd::order(std::span<Sample> samples) {
  const std::size_t length = options_.sequence;
  const auto sequence = [&](std::size_t index) { return samples.subspan(index * length, length); };
  for (auto i = static_cast<int>(samples.size() / length); i > 1; --i)
    std::ranges::swap_ranges(sequence(i - 1), sequence(random_.below(i)));
}

void MinibatchSgd::schedule(SgdStep& step, const PpoOptions& /*options*/, double learning_rate,
                            std::int64_t number) const {
  step.adam = AdamRates::of_step(number, learning_rate, first_decay, adam_epsilon);
}

Algorithm::Outcome MinibatchSgd::update(const TrainBatch& batch, double progress, const std::stop_token& stop) {
  const Hyperparameters now = at(options_, progress);
  Collective& ranks = *batch.ranks;
  statistics_.add(batch, updates_);
  if (!statistics_.values().empty()) train_step_->set_statistics(statistics_.values());
  shuffled_ = batch.samples;
  const std::int64_t size = std::ssize(shuffled_) + batch.elsewhere;
  const std::int64_t minibatches = (size + options_.minibatch - 1) / options_.minibatch;
  Outcome outcome{.learning_rate = now.learning_rate};
  std::vector<SgdStep> steps;
  std::int64_t done = 0;
  do {
    if (done % minibatches == 0) {
      Stopwatch stopwatch(&outcome.times);
      order(shuffled_);
      steps = split_into_minibatches(shuffled_, minibatches, options_.normalize_advantages, ranks);
      for (std::int64_t number = steps_; SgdStep& step : steps) {
        step.entropy = static_cast<float>(now.entropy);
        step.target_entropy = static_cast<float>(now.target_entropy);
        schedule(step, options_, now.learning_rate, ++number);
      }
      train_step_->begin_epoch(steps);
      stopwatch.lap(Phase::batching);
    }
    train_step_->step(steps[done % minibatches], ranks, outcome.times);
    ++steps_;
    // Ranks can stop together only between updates.
  } while (++done < minibatches * now.epochs && (ranks.size() > 1 || !stop.stop_requested()));
  outcome.decisions = size * std::min(done, minibatches) / minibatches;
  outcome.terms = means_of(train_step_->take_sums(), done, ranks);

  check(outcome.terms, batch);
  if (!std::isfinite(outcome.terms.gradient_norm + native::norm(weights())))
    diverged("the weights would not be finite");
  // The average never reaches further back than about a fifth of the run, so the untrained weights fade quickly.
  const auto age = static_cast<double>(updates_++);
  train_step_->update_average(1 - std::min(options_.average_decay, age / (age + 5)));
  return outcome;
}

TrainState MinibatchSgd::state() const {
  TrainState state = train_step_->state();
  std::tie(state.updates, state.steps, state.random) = std::tie(updates_, steps_, random_);
  return state;
}

}  // namespace palestra
