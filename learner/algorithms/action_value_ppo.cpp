#include "learner/algorithms/action_value_ppo.hpp"

#include "policies/tensor_file.hpp"

namespace palestra {
namespace {

/// Advantages are in units of reward, so gradients are small.
constexpr double small_adam_epsilon = 1e-8;
/// The policy's rate rises over a new critic's first steps, in which its values mean little.
constexpr double warm_up_steps = 100;
/// A critic has diverged if its error is this many times the largest reward, or 1 if that is more.
constexpr double wildest_error = 100;

std::unique_ptr<TrainStep> make_train_step(const PpoOptions& ppo, const PlayConfig& play, TrainState state) {
  const auto [graph, encoding] = Graph::critic_of(play.graph, play.encoding);
  if (state.critic.empty()) {
    // From the weights, which every rank has alike.
    const std::uint64_t seed =
        checksum({reinterpret_cast<const char*>(state.weights.data()), std::span(state.weights).size_bytes()});
    state.magnet = state.weights;
    state.critic = initial_weights(graph, encoding, seed);
    state.critic_first_moments = state.critic_second_moments = std::vector<float>(state.critic.size());
  }
  state.check(play.graph.weight_count(), graph.weight_count(), "training");
  return (ppo.backend == Backend::native ? native_action_value_step : torch_action_value_step)(ppo, play, state);
}

}  // namespace

ActionValuePpo::ActionValuePpo(const PpoOptions& ppo, const PlayConfig& play, const TrainState& state)
    : MinibatchSgd(ppo, make_train_step(ppo, play, state), play.graph, state),
      steps_before_critic_(state.steps - state.critic_steps) {}

TrainState ActionValuePpo::state() const {
  TrainState state = MinibatchSgd::state();
  state.critic_steps = state.steps - steps_before_critic_;
  return state;
}

void ActionValuePpo::schedule(SgdStep& step, const PpoOptions& ppo, double learning_rate, std::int64_t number) const {
  const std::int64_t critic_steps = number - steps_before_critic_;
  const double warmth = std::min(1.0, static_cast<double>(critic_steps) / warm_up_steps);
  step.adam = AdamRates::of_step(number, warmth * learning_rate, ppo.momentum, small_adam_epsilon);
  step.critic_adam = AdamRates::of_step(critic_steps, learning_rate, first_decay, small_adam_epsilon);
}

void ActionValuePpo::check(const LossTerms& terms, const TrainBatch& batch) const {
  const double error = std::sqrt(terms.value);
  if (error <= wildest_error) return;
  // The ranks have one error between them, so all of them come here.
  std::vector<float> largest(batch.ranks->size());
  for (const Sample& sample : batch.samples) {
    largest[batch.ranks->rank()] = std::max(largest[batch.ranks->rank()], std::abs(sample.parcel->rewards[sample.row]));
  }
  batch.ranks->sum(largest);
  if (error <= wildest_error * std::ranges::max(largest)) return;
  diverged("the critic's weights give values far beyond any reward");
}

}  // namespace palestra
