#include "learner/algorithms/native_action_value_loss.hpp"

#include <numeric>

namespace palestra {

ActionValueNetworks::ActionValueNetworks(const PlayConfig& play)
    : graph(play.graph),
      encoding(play.encoding),
      of_critic(Graph::critic_of(graph, encoding)),
      policy(native::simd_kernels(play.precision), graph, encoding, native::Parameters::Use::both_ways),
      magnet(policy.kernels, graph, encoding),
      critic(policy.kernels, of_critic.first, of_critic.second, native::Parameters::Use::both_ways) {}

NativeActionValueLoss::NativeActionValueLoss(const PpoOptions& options, const ActionValueNetworks& networks)
    : policy_gradients(networks.policy.kernels, networks.graph, networks.encoding),
      critic_gradients(networks.policy.kernels, networks.of_critic.first, networks.of_critic.second),
      options_(options),
      encoding_(networks.encoding),
      traces_(encoding_),
      targeted_(traces_.decisions.view(), encoding_),
      output_(networks.policy),
      magnet_output_(networks.magnet),
      critic_(networks.critic),
      legal_(encoding_.choices),
      weights_(encoding_.choices) {}

void NativeActionValueLoss::add(std::span<const Sample> samples, const SgdStep& step, Stopwatch& stopwatch) {
  traces_.gather(samples, options_.gamma, options_.lambda);
  const BatchView decisions = traces_.decisions.view();
  const native::Sequences sequences{traces_.predecessors.rows(), options_.sequence};
  targeted_ = TargetedRows(decisions, encoding_);
  stopwatch.split(Phase::batching);
  critic_.forward(traces_.states.view());
  output_.compute(decisions, sequences, targeted_, encoding_, stopwatch);
  if (options_.magnet > 0) magnet_output_.compute(decisions, sequences, targeted_, encoding_, stopwatch);
  output_.pass.forward_advantages();

  trace();
  for (int row = 0; row < traces_.size(); ++row) choices_backward(row, step);
  if (!targeted_.rows.empty()) targets_backward(step);
  critic_backward(step);
  stopwatch.split(Phase::loss);
  output_.pass.backward(decisions, targeted_, policy_gradients);
  critic_.backward(traces_.states.view(), TargetedRows({}, encoding_), critic_gradients);
  stopwatch.split(Phase::backward);
}

void NativeActionValueLoss::trace() {
  traced_.resize(traces_.size());
  auto targeted_row = static_cast<int>(targeted_.rows.size());
  float next_value = 0;
  float next_error = 0;  // with its truncated ratio
  for (int row = traces_.size() - 1; row >= 0; --row) {
    const auto [choice, target] = traces_.decisions.actions[row];
    const auto advantages = critic_.head()[row];
    const auto probabilities = output_.choices.probabilities[row];
    Traced& traced = traced_[row];
    traced.value =
        std::inner_product(probabilities.begin(), probabilities.end(), advantages.begin(), advantages.back());
    traced.target_log = encoding_.takes_target(choice) ? output_.targets.logs[--targeted_row][target] : 0;
    traced.log_ratio = std::min<float>(
        output_.choices.logs[row][choice] + traced.target_log - traces_.log_probabilities[row], largest_log_ratio);
    const float returned =
        traces_.rewards[row] + traces_.discounts[row] * (next_value + traces_.lambdas[row] * next_error);
    traced.error = traces_.trained[row] * (returned - advantages.back() - advantages[choice]);

    const auto deal_row = static_cast<int>(traces_.deal_rows[row]);
    next_value = deal_row > 0 ? critic_.value(deal_row) : traced.value;
    next_error = deal_row > 0 ? 0 : std::exp(std::min(0.0F, traced.log_ratio)) * traced.error;
  }
}

/// Overwrites the row's logits, value and advantages with their gradients.
void NativeActionValueLoss::choices_backward(int row, const SgdStep& step) {
  const auto mask = traces_.decisions.choice_masks[row];
  int count = 0;
  for (int choice = 0; choice < encoding_.choices; ++choice) {
    legal_[count] = choice;
    count += mask[choice];
  }
  const std::span<const int> legal(legal_.data(), count);
  const auto probabilities = output_.choices.probabilities[row];
  const auto logs = output_.choices.logs[row];
  const auto magnet_logs = options_.magnet > 0 ? magnet_output_.choices.logs[row] : logs;
  const auto critic = critic_.head()[row];
  const auto head = output_.pass.head()[row];
  const auto own_advantages = output_.pass.advantages()[row];
  const Traced& traced = traced_[row];
  const int played = traces_.decisions.actions[row].choice;
  const float trained = traces_.trained[row];
  const float importance = traces_.importances[row];

  const float value_slope = 2 * static_cast<float>(options_.value_weight) * importance * step.per_row;
  const float grad_value = value_slope * (head.back() - traced.value);
  std::ranges::fill(head, 0);
  head.back() = grad_value;
  for (int choice = 0; choice < encoding_.choices; ++choice) {
    const float wanted = critic[choice] + critic.back() - traced.value;
    own_advantages[choice] = static_cast<float>(mask[choice]) * value_slope * (own_advantages[choice] - wanted);
  }

  float total = 0;
  for (const int choice : legal) total += weights_[choice] = std::sqrt(probabilities[choice]);
  float mean = 0;
  float entropy = 0;
  float divergence = 0;
  for (const int choice : legal) {
    const float weight = weights_[choice] /= total;
    const float drift = logs[choice] - magnet_logs[choice];
    const float bonus = options_.bonus.empty() ? 0 : options_.bonus[choice];
    head[choice] =
        weight * (critic[choice] + bonus - step.entropy * logs[choice] - static_cast<float>(options_.magnet) * drift);
    mean += head[choice];
    entropy -= probabilities[choice] * logs[choice];
    divergence += probabilities[choice] * drift;
  }
  const float per_behaviour =
      std::exp(std::min<float>(traced.target_log - traces_.log_probabilities[row], largest_log_ratio));
  const float correction = traced.error * std::min<float>(weights_[played] * per_behaviour, largest_correction);
  head[played] += correction;
  mean += correction;
  float loss = 0;
  for (const int choice : legal) {
    const float pull = importance * (head[choice] - weights_[choice] * mean);
    loss -= pull * logs[choice];
    head[choice] = -pull * step.per_row;
  }
  sums.policy += loss;
  sums.entropy += trained * entropy;
  sums.magnet += trained * divergence;
  // This way round, exploration adds no more than its share.
  sums.kl += trained * (std::exp(traced.log_ratio) * (traced.log_ratio - 1) + 1);
}

/// The critic values only the choice, so a target's advantage is the error that is left.
void NativeActionValueLoss::targets_backward(const SgdStep& step) {
  picks_.assign(targeted_.targets.begin(), targeted_.targets.end());
  grad_log_probabilities_.clear();
  target_weights_.clear();
  for (const std::int64_t row : targeted_.rows) {
    const Traced& traced = traced_[row];
    const float pull = traced.error * std::min<float>(std::exp(traced.log_ratio), largest_correction);
    grad_log_probabilities_.push_back(-pull * step.per_row);
    target_weights_.push_back(traces_.importances[row]);
    sums.policy -= traces_.importances[row] * pull * traced.target_log;
    sums.targeted += traces_.importances[row];
  }
  const native::Spread spread = softmax_backward(output_.targets,
                                                 {.picks = picks_,
                                                  .grad_log_probabilities = grad_log_probabilities_,
                                                  .entropy = step.target_entropy * step.per_row,
                                                  .magnet = static_cast<float>(options_.magnet) * step.per_row,
                                                  .anchor = options_.magnet > 0 ? &magnet_output_.targets : nullptr,
                                                  .weights = target_weights_},
                                                 output_.pass.targets());
  sums.target_entropy += spread.entropy;
  sums.magnet += spread.divergence;
}

/// Overwrites the critic's outputs with their gradients.
void NativeActionValueLoss::critic_backward(const SgdStep& step) {
  native::Matrix& head = critic_.head();
  const auto set = [&](int row, float error) {
    std::ranges::fill(head[row], 0);
    sums.value += error * error;
    return head[row].back() = -2 * error * step.per_row;
  };
  for (int row = 0; row < traces_.size(); ++row) {
    const Traced& traced = traced_[row];
    head[row][traces_.decisions.actions[row].choice] = set(row, traced.error);
    const auto deal_row = static_cast<int>(traces_.deal_rows[row]);
    if (deal_row == 0) continue;
    const float returned = traced.value + std::exp(std::min(0.0F, traced.log_ratio)) * traced.error;
    set(deal_row, traces_.trained[row] * (returned - critic_.value(deal_row)));
  }
}

}  // namespace palestra
