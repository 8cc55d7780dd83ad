#include "policies/policy_player.hpp"

#include <algorithm>

#include "policies/sampling.hpp"
#include "policies/style_bias.hpp"

namespace palestra {
namespace {

void to_weights(const Executor& executor, const Logits& logits, std::span<const std::uint8_t> masks) {
  if (executor.exponentiate(logits, masks)) return;
  for (std::size_t row = 0; row < masks.size() / logits.width; ++row)
    masked_exp(logits[row], masks.subspan(row * logits.width, logits.width));
}

}  // namespace

PolicyPlayer::PolicyPlayer(std::unique_ptr<Executor> executor, Encoding encoding, Sampling sampling, StateFormat format)
    : executor_(std::move(executor)),
      encoding_(std::move(encoding)),
      sampling_(std::move(sampling)),
      format_(format),
      handicap_(Handicap::of(sampling_.level)) {
  encoding_.state = executor_->state_size();
  rows_ = Batch(encoding_);
}

std::unique_ptr<PolicyPlayer> PolicyPlayer::with_sampling(Sampling sampling) const {
  return std::make_unique<PolicyPlayer>(executor_->fork(), encoding_, std::move(sampling), format_);
}

float PolicyPlayer::sample_components(std::span<float> outputs, std::span<const std::uint8_t> masks, Random& random,
                                      std::span<float> values) const {
  float log_probability = 0;
  encoding_.for_each_component(masks, [&](const Component& component) {
    const std::span<float> own = outputs.subspan(component.first_output, component.mask.size());
    if (component.is_continuous) {
      const Normal normal(own[0], own[1] + std::log(handicap_.temperature));
      log_probability += normal.log_density(values[component.index] = normal.sample(random));
    } else {
      handicap_.apply(own, component.mask);
      const Draw draw = sample_masked(own, component.mask, random);
      values[component.index] = draw.index;
      log_probability += draw.log_probability;
    }
  });
  return log_probability;
}

void PolicyPlayer::sample(Executor& executor, Batch& batch, std::size_t first, const auto& random_of,
                          const auto& mask_targets, const auto& add_style, Outputs& outputs,
                          Stopwatch& stopwatch) const {
  const BatchView observed = batch.view(first);
  const Logits choices = executor.forward(observed, outputs.values);
  for (std::size_t row = 0; row < observed.size(); ++row) {
    if (sampling_.style) add_style(row, choices[row]);
    handicap_.apply(choices[row], observed.choice_masks[row], encoding_.boldness);
  }
  to_weights(executor, choices, observed.choice_masks.items);
  for (std::size_t row = 0; row < observed.size(); ++row) {
    const Draw choice = sampling_.explore > 0 ? sample_exploring(choices[row], observed.choice_masks[row],
                                                                 sampling_.explore, random_of(row))
                                              : sample_weights(choices[row], random_of(row));
    outputs.ratios.push_back(choice.ratio);
    batch.actions.push_back({.choice = choice.index});
    outputs.log_probabilities.push_back(choice.log_probability);
  }
  if (!encoding_.components.empty()) {
    const Logits components = executor.components();
    for (std::size_t row = 0; row < observed.size(); ++row) {
      outputs.log_probabilities[row] +=
          sample_components(components[row], observed.component_masks[row], random_of(row), batch.components.add_row());
    }
  }
  stopwatch.lap(Phase::inference);

  mask_targets();
  const BatchView chosen = batch.view(first);
  const TargetedRows targeted(chosen, encoding_);
  if (targeted.rows.empty()) return;
  stopwatch.lap(Phase::encoding);
  const Logits targets = executor.target_logits(targeted);
  for (std::size_t i = 0; const std::int64_t row : targeted.rows) {
    if (sampling_.style) sampling_.style->add_to_targets(targets[i]);
    handicap_.for_targets().apply(targets[i++], chosen.target_masks[row]);
  }
  to_weights(executor, targets, chosen.target_masks.items);
  for (std::size_t i = 0; const std::int64_t row : targeted.rows) {
    const Draw target = sample_weights(targets[i++], random_of(row));
    batch.actions[first + row].target = target.index;
    outputs.log_probabilities[row] += target.log_probability;
  }
  stopwatch.lap(Phase::inference);
}

void PolicyPlayer::play(VectorEnv& env, std::span<const Turn> turns) {
  Stopwatch untimed(nullptr);
  rows_.clear();
  play(env, turns, rows_, untimed);
}

const PolicyPlayer::Outputs& PolicyPlayer::play(VectorEnv& env, std::span<const Turn> turns, Batch& batch,
                                                Stopwatch& stopwatch) {
  outputs_.log_probabilities.clear();
  outputs_.values.clear();
  outputs_.ratios.clear();
  if (turns.empty()) return outputs_;
  const std::size_t first = batch.size();
  env.observe(turns, batch);
  add_states(env, turns, &VectorEnv::RecurrentStates::player, batch);
  if (sampling_.guarded) env.guard_choices(turns, batch);
  stopwatch.lap(Phase::encoding);
  const auto random_of = [&](std::size_t row) -> Random& { return env.random(turns[row]); };
  const auto mask_targets = [&] {
    env.mask_targets(turns, batch);
    if (sampling_.guarded) env.guard_targets(turns, batch);
  };
  const auto add_style = [&](std::size_t row, std::span<float> logits) {
    const auto view = sampling_.style->view_of(env, turns[row]);
    sampling_.style->add_to_choices(view.get(), batch.choice_masks[first + row], logits);
  };
  sample(*executor_, batch, first, random_of, mask_targets, add_style, outputs_, stopwatch);
  keep_states(env, turns, &VectorEnv::RecurrentStates::player);
  env.play_rows(turns, batch.view(first));
  stopwatch.lap(Phase::engine);
  return outputs_;
}

void PolicyPlayer::observe(const SeatView& view, Batch& batch) const {
  view.observe(batch);
  if (sampling_.guarded) view.guard_choices(encoding_, batch.choice_masks.writable(batch.size() - 1));
}

/// Empty for a choice that takes no target.
std::vector<std::uint8_t> PolicyPlayer::target_mask(const SeatView& view, std::uint16_t choice) const {
  if (!encoding_.takes_target(choice)) return {};
  std::vector<std::uint8_t> mask(encoding_.targets);
  view.mask_targets(choice, mask);
  if (sampling_.guarded) view.guard_targets(choice, mask);
  return mask;
}

void PolicyPlayer::answer(std::span<Question> questions) const {
  if (questions.empty()) return;
  Batch batch(encoding_);
  for (const Question& question : questions) {
    observe(*question.view, batch);
    add_state(question.state, batch);
  }
  const auto mask_targets = [&] {
    for (std::size_t row = 0; const Action action : batch.actions) {
      batch.target_masks.add_row(target_mask(*questions[row++].view, action.choice));
    }
  };
  const auto random_of = [&](std::size_t row) -> Random& { return questions[row].random; };
  const auto add_style = [&](std::size_t row, std::span<float> logits) {
    sampling_.style->add_to_choices(questions[row].view, batch.choice_masks[row], logits);
  };
  Outputs outputs;
  Stopwatch untimed(nullptr);
  const auto executor = executor_->fork();
  sample(*executor, batch, 0, random_of, mask_targets, add_style, outputs, untimed);
  for (std::size_t row = 0; Question& question : questions) {
    question.move = question.view->spell_row(batch.view(), row);
    if (question.reasons != nullptr) give_reasons(question);
    if (encoding_.state > 0 && !is_forced(*question.view)) {
      const std::span<const float> after = executor->states()[row];
      question.state.assign(after.begin(), after.end());
    }
    ++row;
  }
}

void PolicyPlayer::to_probabilities(std::span<float> logits, std::span<const std::uint8_t> mask) const {
  handicap_.apply(logits, mask, encoding_.boldness);
  const double total = masked_exp(logits, mask);
  for (float& power : logits) power = static_cast<float>(power / total);
}

std::vector<float> PolicyPlayer::choice_probabilities(const BatchView& rows) const {
  const auto executor = executor_->fork();
  std::vector<float> values;
  const Logits logits = executor->forward(rows, values);
  std::vector<float> probabilities;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (sampling_.style) sampling_.style->add_to_choices(nullptr, rows.choice_masks[row], logits[row]);
    to_probabilities(logits[row], rows.choice_masks[row]);
    probabilities.insert(probabilities.end(), logits[row].begin(), logits[row].end());
  }
  return probabilities;
}

const std::vector<float>& PolicyPlayer::values_of(const BatchView& rows) {
  outputs_.values.clear();
  if (rows.size() > 0) executor_->forward(rows, outputs_.values);
  return outputs_.values;
}

}  // namespace palestra
