#include "policies/network/native/pass.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace palestra::native {

Pass::Pass(const Kernels& kernels, const Parameters& parameters)
    : kernels_(kernels),
      parameters_(parameters),
      outputs_(parameters.hidden.size()),
      normalized_(parameters.norms.size()) {
  for (const Field& field : parameters.graph.encoder.fields) {
    const auto make = field.kind == Field::Kind::image ? convolution_pass : attention_pass;
    fields_.push_back(make(kernels, parameters, fields_.size()));
  }
}

void Pass::linear(const Parameters::Layer& layer, const Matrix& inputs, Matrix& outputs) const {
  native::linear(kernels_, layer, inputs, outputs);
}

void Pass::forward(const BatchView& rows) {
  forward_first(rows);
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    if (i > 0) linear(parameters_.hidden[i], outputs_[i - 1], outputs_[i]);
    if (!normalized_.empty())
      kernels_.layer_norm(outputs_[i], parameters_.norms[i].weight, parameters_.norms[i].bias, normalized_[i]);
    kernels_.relu(outputs_[i]);
  }
  if (parameters_.graph.core == Graph::Core::gru) forward_core(rows);
  linear(parameters_.head, features(), head_);
  if (parameters_.component_head.weight.rows() > 0) linear(parameters_.component_head, features(), components_);
  corrections_.resize(0, 1);
  advantages_.resize(0, 1);
  if (rows.hidden.width > 0 && parameters_.critic_head.weight.rows() > 0) forward_critic(rows);
}

void Pass::forward_first(const BatchView& rows) {
  const auto pick = [](std::span<const int> inputs, const auto from, const auto to) {
    std::ranges::transform(inputs, to.begin(), [&](int input) { return from[input]; });
  };
  if (rows.reals.width > 0) normalize_reals(rows);
  BatchView plain = rows;
  if (!fields_.empty()) {
    plain_dense_.width = parameters_.plain_dense.size();
    plain_dense_.truncate(0);
    plain_reals_.zeros(static_cast<int>(rows.size()), static_cast<int>(parameters_.plain_reals.size()));
    for (int row = 0; row < plain_reals_.rows(); ++row) {
      pick(parameters_.plain_dense, rows.dense[row], plain_dense_.add_row());
      if (rows.reals.width > 0) pick(parameters_.plain_reals, reals_[row], plain_reals_[row]);
    }
    plain.dense = plain_dense_.view();
  }
  Matrix& sums = outputs_.front();
  kernels_.first_layer(plain, parameters_.hidden.front().weight, parameters_.hidden.front().bias, terms_, sums);
  if (!parameters_.plain_reals.empty())
    kernels_.add_product(fields_.empty() ? reals_ : plain_reals_, parameters_.reals.weight, sums);
  for (const auto& field : fields_) field->forward(rows, reals_, sums);
}

void Pass::forward_core(const BatchView& rows) {
  Matrix& sums = outputs_.back();
  if (rows.states.items.size() != rows.size() * sums.columns())
    throw std::logic_error("the rows lack their recurrent states");
  states_.zeros(sums.rows(), sums.columns());
  for (int row = 0; row < sums.rows(); ++row) std::ranges::copy(rows.states[row], states_.start(row));
  linear(parameters_.named("core.input"), sums, gates_of_inputs_);
  linear(parameters_.named("core.state"), states_, gates_of_states_);
  kernels_.gru(gates_of_inputs_, gates_of_states_, states_);
  for (int row = 0; row < sums.rows(); ++row) add(states_[row], sums[row]);
}

void Pass::normalize_reals(const BatchView& rows) {
  constexpr float clip = Normalization<float>::clip;
  reals_.zeros(static_cast<int>(rows.size()), static_cast<int>(rows.reals.width));
  const float* shifts = parameters_.real_shifts.data();
  const float* scales = parameters_.real_scales.data();
  for (int row = 0; row < reals_.rows(); ++row) {
    const float* raw = rows.reals[row].data();
    float* normalized = reals_.start(row);
    for (int i = 0, count = reals_.columns(); i < count; ++i) {
      const float value = (raw[i] - shifts[i]) * scales[i];
      normalized[i] = std::isnan(value) ? 0 : std::clamp(value, -clip, clip);
    }
  }
}

void Pass::forward_critic(const BatchView& rows) {
  critic_inputs_.zeros(features().rows(), parameters_.critic_hidden.weight.rows());
  for (int row = 0; row < features().rows(); ++row) {
    std::ranges::transform(rows.hidden[row], std::ranges::copy(features()[row], critic_inputs_.start(row)).out,
                           [](std::uint8_t byte) { return static_cast<float>(byte) * (1.0F / full_scale); });
  }
  linear(parameters_.critic_hidden, critic_inputs_, critic_outputs_);
  kernels_.relu(critic_outputs_);
  linear(parameters_.critic_head, critic_outputs_, corrections_);
}

void Pass::forward_targets(const TargetedRows& targeted) {
  const auto rows = static_cast<int>(targeted.rows.size());
  target_inputs_.resize(rows, features().columns());
  for (int i = 0; i < rows; ++i)
    std::copy_n(features().start(static_cast<int>(targeted.rows[i])), features().width(), target_inputs_.start(i));
  linear(parameters_.target_hidden, target_inputs_, target_outputs_);
  for (int i = 0; i < rows; ++i)
    add(parameters_.choice_embedding[static_cast<int>(targeted.choices[i])], target_outputs_[i]);
  kernels_.relu(target_outputs_);
  if (parameters_.graph.has_target_head()) {
    linear(parameters_.target_head, target_outputs_, targets_);
  } else {
    targets_.zeros(rows, parameters_.graph.heads.targets);
  }
  if (parameters_.graph.heads.pointer >= 0) add_pointer(targeted);
  if (parameters_.target_regions.empty()) return;
  linear(parameters_.region_head, target_outputs_, regions_);
  for (int i = 0; i < rows; ++i) {
    const float* region = regions_.start(i);
    for (float* target = targets_.start(i); const std::uint16_t index : parameters_.target_regions)
      *target++ += region[index];
  }
}

void Pass::add_pointer(const TargetedRows& targeted) {
  const FieldPass& field = *fields_[parameters_.graph.heads.pointer];
  linear(parameters_.named("pointer_head"), target_outputs_, queries_);
  for (int i = 0; i < targets_.rows(); ++i) {
    for (int target = 0; target < targets_.columns(); ++target) {
      const std::span<const float> token = field.token(static_cast<int>(targeted.rows[i]), target);
      targets_[i][target] += std::transform_reduce(token.begin(), token.end(), queries_.start(i), 0.0F);
    }
  }
}

}  // namespace palestra::native
