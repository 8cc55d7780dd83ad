#include "learner/algorithms/torch_loss.hpp"

#include <ATen/ops/stack.h>
#include <ATen/ops/zeros_like.h>

#include "policies/network/libtorch/distribution.hpp"
#include "policies/sampling.hpp"

namespace palestra {
namespace {

/// An action that is a vector.
struct Components {
  Components(const at::Tensor& outputs, const StagedMinibatch& columns)
      : log_probability(at::zeros_like(outputs.select(1, 0))), entropy(log_probability.sum()) {
    for (std::int64_t index = 0, first = 0; const std::int64_t size : columns.component_sizes) {
      const at::Tensor values = columns.components.select(1, index++);
      const std::int64_t width = size == Encoding::continuous ? 2 : size;
      const at::Tensor own = outputs.narrow(1, first, width);
      const at::Tensor masks = columns.component_masks.narrow(1, first, width);
      first += width;
      if (size == Encoding::continuous) {
        add_normal(own, masks.select(1, 0).to(at::kFloat), values);
      } else {
        const Distribution distribution(own, masks);
        log_probability =
            log_probability.add(distribution.log_probability(values.to(at::kLong).clamp(0, size - 1).unsqueeze(1)));
        entropy = entropy.add(distribution.summed_entropy());
      }
    }
  }

  void add_normal(const at::Tensor& outputs, const at::Tensor& in_use, const at::Tensor& values) {
    const at::Tensor log_deviation =
        outputs.select(1, 1).clamp(Normal::least_log_deviation, Normal::most_log_deviation);
    const at::Tensor score = values.sub(outputs.select(1, 0)).mul(log_deviation.neg().exp());
    const at::Tensor log_width = log_deviation.add(Normal::half_log_two_pi);
    log_probability = log_probability.sub(score.square().div(2).add(log_width).mul(in_use));
    entropy = entropy.add(log_width.add(0.5).mul(in_use).sum());
  }

  at::Tensor log_probability;  ///< [rows]
  at::Tensor entropy;          ///< Summed.
};

/// What a network makes of a minibatch.
struct PolicyOutput {
  PolicyOutput(const Network& network, const StagedMinibatch& columns) {
    const Network::Output output = network.forward(columns.inputs);
    const auto parts = output.head.split_with_sizes({output.head.size(1) - 1, 1}, 1);
    choices = Distribution(parts[0], columns.choice_masks);
    values = parts[1].squeeze(1);
    informed_values = output.informed_values;
    returns = output.value_scale.defined() ? columns.returns.div(output.value_scale) : columns.returns;
    if (!columns.component_sizes.empty()) components.emplace(network.components(output.features), columns);
    if (columns.targeted_rows.numel() == 0) return;
    targets = Distribution(network.target_logits(output, columns.targeted_rows), columns.target_masks);
  }

  /// Of the whole action: the choice, and its target if it has one.
  at::Tensor log_probability(const StagedMinibatch& columns) const {
    if (components) return components->log_probability;
    at::Tensor choice_log_probability = choices.log_probability(columns.choices);
    if (targets.empty()) return choice_log_probability;
    return choice_log_probability.index_add(0, columns.targeted_rows[0],
                                            targets.log_probability(columns.targeted_rows[2].unsqueeze(1)));
  }

  at::Tensor summed_divergence(const PolicyOutput& from) const {
    const at::Tensor for_choices = choices.summed_divergence(from.choices);
    return targets.empty() ? for_choices : for_choices.add(targets.summed_divergence(from.targets));
  }

  /// With a critic that sees the hidden state, the mean of its error and the plain value's.
  at::Tensor summed_value_error() const {
    const auto error = [&](const at::Tensor& guess) {
      return guess.sub(returns.squeeze(1)).square().mul(choices.real()).sum();
    };
    return informed_values.defined() ? error(values).add(error(informed_values)).div(2) : error(values);
  }

  Distribution choices;
  Distribution targets;  ///< For the targeted rows only.
  at::Tensor values;
  at::Tensor informed_values;
  at::Tensor returns;  ///< In the values' units.
  std::optional<Components> components;
};

struct Surrogate {
  at::Tensor policy;
  at::Tensor kl;
  at::Tensor clipped;
};

/// Summed over the rows. The padding has a ratio of 1.
Surrogate clipped_surrogate(const PolicyOutput& output, const StagedMinibatch& columns, double clip) {
  const at::Tensor advantages = columns.advantages.squeeze(1)
                                    .sub(columns[StagedMinibatch::advantage_mean])
                                    .mul(columns[StagedMinibatch::advantage_scale])
                                    .mul(output.choices.real());
  const at::Tensor log_ratio =
      output.log_probability(columns).sub(columns.log_probabilities.squeeze(1)).clamp_max(largest_log_ratio);
  const at::Tensor ratio = log_ratio.exp();
  const at::Tensor change = ratio.detach().sub(1);
  return {.policy = ratio.mul(advantages).minimum(ratio.clamp(1 - clip, 1 + clip).mul(advantages)).sum().neg(),
          .kl = change.sub(log_ratio.detach()).sum(),
          .clipped = change.abs().gt(clip).to(at::kFloat).sum()};
}

/// The sum, over the choices, of the logarithm of each one's mean probability. The rarest weighs most in its gradient.
at::Tensor variety(const PolicyOutput& output, const StagedMinibatch& columns, Collective& ranks) {
  const at::Tensor own = output.choices.summed().mul(columns[StagedMinibatch::per_row]);
  const at::Tensor joint = own.detach().clone();
  ranks.sum(joint);
  return own.add(joint.sub(own.detach())).add(least_share).log().sum();
}

}  // namespace

void PaddedSizes::grow(const PaddedSizes& needed) {
  for (const auto size :
       {&PaddedSizes::rows, &PaddedSizes::features, &PaddedSizes::targeted_rows, &PaddedSizes::state_rows}) {
    if (needed.*size > this->*size) this->*size = needed.*size + (this->*size == 0 ? 0 : needed.*size / 8);
  }
  rows = std::max<std::int64_t>(1, rows);
  state_rows = std::max(state_rows, rows);
}

PaddedSizes StagedMinibatch::Rows::gather(std::span<const Sample> samples) {
  minibatch.gather(samples);
  const BatchView decisions = minibatch.decisions.view();
  targeted = {decisions, *encoding};
  return {std::ssize(decisions), std::ssize(decisions.sparse.items), std::ssize(targeted.rows)};
}

StagedMinibatch::StagedMinibatch(const Rows& gathered, const SgdStep& step, const Device& device,
                                 const PaddedSizes& room)
    : inputs(std::array{gathered.minibatch.decisions.view()}, device, room.rows, room.features),
      component_sizes(gathered.encoding->components) {
  const Encoding& encoding = *gathered.encoding;
  const Minibatch& minibatch = gathered.minibatch;
  const Batch& decisions = minibatch.decisions;
  const std::int64_t rows = inputs.dense.size(0);
  if (encoding.state > 0) inputs.chain(minibatch.predecessors.rows(), gathered.sequence, device);
  choice_masks = stage(decisions.choice_masks.items, rows, encoding.choices, device);
  choices = stage_choices(decisions.actions, rows, device);
  log_probabilities = stage(minibatch.log_probabilities, rows, 1, device);
  advantages = stage(minibatch.advantages, rows, 1, device);
  returns = stage(minibatch.returns, rows, 1, device);
  targeted_rows = stage_targets(gathered.targeted, device, room.targeted_rows);
  target_masks = stage(decisions.target_masks.items, targeted_rows.size(1), encoding.targets, device);
  components = stage(decisions.components.items, rows, std::ssize(component_sizes), device);
  component_masks = stage(decisions.component_masks.items, rows, encoding.component_outputs(), device);
  const std::vector<float> all = {step.per_row,        step.advantage_mean, step.advantage_scale, step.entropy,
                                  step.target_entropy, step.adam.rate,      step.adam.epsilon};
  numbers = stage(all, 1, std::ssize(all), device);
}

std::vector<at::Tensor*> StagedMinibatch::tensors() {
  std::vector<at::Tensor*> all = inputs.tensors();
  all.insert(all.end(), {&choice_masks, &choices, &log_probabilities, &advantages, &returns, &targeted_rows,
                         &target_masks, &components, &component_masks, &numbers});
  return all;
}

Loss loss_of(const Network& network, const Network& average, const StagedMinibatch& columns, const LossOptions& options,
             Collective& ranks) {
  const PolicyOutput output(network, columns);
  const at::Tensor none = at::zeros_like(columns[StagedMinibatch::per_row]);
  const auto [policy, kl, clipped] = options.policy == PolicyLoss::cross_entropy
                                         ? Surrogate{output.log_probability(columns).sum().neg(), none, none}
                                         : clipped_surrogate(output, columns, options.clip);
  const at::Tensor value = output.summed_value_error();
  const at::Tensor entropy = output.components ? output.components->entropy : output.choices.summed_entropy();
  const at::Tensor target_entropy = output.targets.empty() ? none : output.targets.summed_entropy();
  const at::Tensor targeted = output.targets.empty() ? none : output.targets.real().sum();
  const at::Tensor magnet = options.magnet > 0 ? output.summed_divergence(PolicyOutput(average, columns)) : none;

  at::Tensor total = policy.add(value, options.value_weight)
                         .add(magnet, options.magnet)
                         .sub(entropy.mul(columns[StagedMinibatch::entropy]))
                         .sub(target_entropy.mul(columns[StagedMinibatch::target_entropy]))
                         .mul(columns[StagedMinibatch::per_row]);
  if (options.variety > 0) total = total.sub(variety(output, columns, ranks), options.variety);
  const at::Tensor sums = at::stack({policy, value, entropy, target_entropy, magnet, kl, clipped, targeted, none});
  return {total, sums.detach().mul(columns[StagedMinibatch::per_row])};
}

}  // namespace palestra
