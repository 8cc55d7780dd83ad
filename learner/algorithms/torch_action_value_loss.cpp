#include "learner/algorithms/torch_action_value_loss.hpp"

#include <ATen/ops/constant_pad_nd.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros_like.h>

#include "policies/network/libtorch/distribution.hpp"

namespace palestra {
namespace {

struct TracedOutput {
  TracedOutput(const Network& network, const StagedTraces& columns) : output(network.forward(columns.decisions)) {
    choices = Distribution(output.head.slice(1, 0, -1), columns.choice_masks);
    if (columns.targeted_rows.numel() == 0) return;
    targets = Distribution(network.target_logits(output, columns.targeted_rows), columns.target_masks);
  }

  Network::Output output;
  Distribution choices;
  Distribution targets;  ///< For the targeted rows only.
};

/// Each row gets the entry that is so many rows later, or 0.
at::Tensor later(const at::Tensor& column, std::int64_t rows) {
  return at::constant_pad_nd(column, {0, rows}).slice(0, rows);
}

/// Solves x[t] = terms[t] + factors[t] x[t + 1], doubling at each pass the rows that it reaches. No trace is longer
/// than a tile.
at::Tensor solve_backward(at::Tensor terms, at::Tensor factors) {
  for (std::int64_t reach = 1; std::cmp_less_equal(reach, Traces::tile); reach *= 2) {
    terms = terms.addcmul(factors, later(terms, reach));
    factors = factors.mul(later(factors, reach));
  }
  return terms;
}

/// What the trace finds, for each row. Only `critic_loss` has a gradient.
struct Traced {
  Traced(const at::Tensor& head, const at::Tensor& probabilities, const at::Tensor& log_ratio,
         const StagedTraces& columns) {
    const at::Tensor of_decisions = head.narrow(0, 0, probabilities.size(0));
    const at::Tensor all = of_decisions.slice(1, 0, -1).add(of_decisions.slice(1, -1));
    const at::Tensor played = all.gather(1, columns.choices).squeeze(1);
    const at::Tensor of_deal = head.select(1, -1).index_select(0, columns.deal_rows);
    const at::Tensor opens_deal = columns.deal_rows.gt(0).to(at::kFloat);
    const at::Tensor ratio = log_ratio.clamp_max(0).exp();
    action_values = all.detach();
    value = probabilities.mul(action_values).sum(1);

    const at::Tensor next_value = later(value.lerp(of_deal.detach(), opens_deal), 1);
    const at::Tensor carried = later(ratio.mul(opens_deal.neg().add(1)), 1).mul(columns.lambdas).mul(columns.discounts);
    error = solve_backward(
        columns.rewards.addcmul(columns.discounts, next_value).sub(played.detach()).mul(columns.trained), carried);
    const at::Tensor action_error = played.sub(played.detach()).sub(error).mul(columns.trained);
    const at::Tensor deal_error = of_deal.sub(value.addcmul(ratio, error)).mul(opens_deal).mul(columns.trained);
    critic_loss = action_error.square().sum().add(deal_error.square().sum());
  }

  at::Tensor action_values;  ///< [rows, choices]
  at::Tensor value;
  at::Tensor error;
  at::Tensor critic_loss;
};

/// The policy's own value and advantages, against the critic's.
at::Tensor own_view_loss(const Network& policy, const TracedOutput& now, const Traced& traced,
                         const StagedTraces& columns) {
  const at::Tensor wanted = traced.action_values.sub(traced.value.unsqueeze(1));
  const at::Tensor of_choices =
      policy.advantages(now.output.features).sub(wanted).square().mul(now.choices.masks()).sum(1);
  return now.output.head.select(1, -1).sub(traced.value).square().add(of_choices).mul(columns.importances).sum();
}

}  // namespace

PaddedSizes StagedTraces::Rows::gather(std::span<const Sample> samples) {
  traces.gather(samples, options->gamma, options->lambda);
  targeted = {traces.decisions.view(), *encoding};
  return {traces.size(), std::ssize(traces.decisions.sparse.items), std::ssize(targeted.rows),
          std::ssize(traces.states)};
}

StagedTraces::StagedTraces(const Rows& gathered, const SgdStep& step, const Device& device, const PaddedSizes& room)
    : decisions(std::array{gathered.traces.decisions.view()}, device, room.rows, room.features),
      states(std::array{gathered.traces.states.view()}, device, room.state_rows, room.features) {
  const Encoding& encoding = *gathered.encoding;
  const Traces& traces = gathered.traces;
  const auto column = [&](const auto& items) { return stage(items, room.rows, 1, device).squeeze(1); };
  if (encoding.state > 0) decisions.chain(traces.predecessors.rows(), gathered.options->sequence, device);
  choice_masks = stage(traces.decisions.choice_masks.items, room.rows, encoding.choices, device);
  choices = stage_choices(traces.decisions.actions, room.rows, device);
  deal_rows = column(traces.deal_rows);
  log_probabilities = column(traces.log_probabilities);
  trained = column(traces.trained);
  importances = column(traces.importances);
  rewards = column(traces.rewards);
  discounts = column(traces.discounts);
  lambdas = column(traces.lambdas);
  targeted_rows = stage_targets(gathered.targeted, device, room.targeted_rows);
  target_masks = stage(traces.decisions.target_masks.items, targeted_rows.size(1), encoding.targets, device);
  const std::vector<float> all = {step.per_row,      step.entropy,          step.target_entropy,     step.adam.rate,
                                  step.adam.epsilon, step.critic_adam.rate, step.critic_adam.epsilon};
  numbers = stage(all, 1, std::ssize(all), device);
}

std::vector<at::Tensor*> StagedTraces::tensors() {
  std::vector<at::Tensor*> all = {&choice_masks, &choices,       &deal_rows,    &log_probabilities,
                                  &trained,      &importances,   &rewards,      &discounts,
                                  &lambdas,      &targeted_rows, &target_masks, &numbers};
  for (Inputs* inputs : {&decisions, &states}) std::ranges::copy(inputs->tensors(), std::back_inserter(all));
  return all;
}

Loss action_value_loss(const Network& policy, const Network& magnet, const Network& critic, const StagedTraces& columns,
                       const PpoOptions& options, const at::Tensor& bonus) {
  const TracedOutput now(policy, columns);
  const TracedOutput anchor = options.magnet > 0 ? TracedOutput(magnet, columns) : now;
  const at::Tensor none = at::zeros_like(columns[StagedTraces::per_row]);
  at::Tensor target_logs = at::zeros_like(columns.trained);
  if (!now.targets.empty()) {
    target_logs = target_logs.index_add(0, columns.targeted_rows[0],
                                        now.targets.log_probability(columns.targeted_rows[2].unsqueeze(1)));
  }
  const at::Tensor log_per_behaviour = target_logs.detach().sub(columns.log_probabilities);
  const at::Tensor log_ratio =
      now.choices.log_probability(columns.choices).detach().add(log_per_behaviour).clamp_max(largest_log_ratio);
  const at::Tensor probabilities = now.choices.probabilities().detach();
  const Traced traced(critic.forward(columns.states).head, probabilities, log_ratio, columns);

  const at::Tensor logs = now.choices.logs();
  const at::Tensor roots = probabilities.sqrt();
  const at::Tensor weights = roots.div(roots.sum(1, true).clamp_min(least_share));
  const at::Tensor correction = weights.gather(1, columns.choices)
                                    .mul(log_per_behaviour.clamp_max(largest_log_ratio).exp().unsqueeze(1))
                                    .clamp_max(largest_correction)
                                    .mul(traced.error.unsqueeze(1));
  const at::Tensor weighted = traced.action_values.sub(traced.value.unsqueeze(1))
                                  .add(bonus)
                                  .sub(logs.mul(columns[StagedTraces::entropy]))
                                  .sub(logs.sub(anchor.choices.logs()), options.magnet)
                                  .mul(weights)
                                  .scatter_add(1, columns.choices, correction)
                                  .detach();
  const at::Tensor pull = weighted.sub(weights.mul(weighted.sum(1, true)));
  const at::Tensor target_pull = traced.error.mul(log_ratio.exp().clamp_max(largest_correction));
  const at::Tensor surrogate =
      pull.mul(logs).sum(1).addcmul(target_pull, target_logs).mul(columns.importances).sum().neg();

  at::Tensor target_entropy = none;
  at::Tensor target_drift = none;
  at::Tensor targeted = none;
  if (!now.targets.empty()) {
    const at::Tensor importances =
        columns.importances.index_select(0, columns.targeted_rows[0]).mul(now.targets.real());
    target_entropy = now.targets.entropy().mul(importances).sum();
    target_drift = now.targets.divergence(anchor.targets).mul(importances).sum();
    targeted = importances.sum();
  }
  const at::Tensor total = surrogate.add(traced.critic_loss)
                               .add(own_view_loss(policy, now, traced, columns), options.value_weight)
                               .add(target_drift, options.magnet)
                               .sub(target_entropy.mul(columns[StagedTraces::target_entropy]));
  const auto summed = [&](const at::Tensor& by_row) { return by_row.mul(columns.trained).sum(); };
  const at::Tensor sums = at::stack({surrogate, traced.critic_loss, summed(now.choices.entropy()), target_entropy,
                                     summed(now.choices.divergence(anchor.choices)).add(target_drift),
                                     summed(log_ratio.exp().mul(log_ratio.sub(1)).add(1)), none, targeted, none});
  return {total.mul(columns[StagedTraces::per_row]), sums.detach().mul(columns[StagedTraces::per_row])};
}

}  // namespace palestra
