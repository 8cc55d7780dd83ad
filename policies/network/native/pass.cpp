#include "policies/network/native/pass.hpp"

#include <cmath>
#include <numeric>

#include "policies/network/native/attention_pass.hpp"
#include "policies/network/native/convolution_pass.hpp"

namespace palestra::native {

Pass::Pass(const Parameters& parameters)
    : parameters_(parameters), hidden_(parameters.hidden.size()), core_(parameters) {
  for (const Field& field : parameters.graph.encoder.fields) {
    if (field.kind == Field::Kind::image) {
      fields_.push_back(std::make_unique<ConvolutionPass>(parameters, fields_.size()));
    } else {
      fields_.push_back(std::make_unique<AttentionPass>(parameters, fields_.size()));
    }
  }
}

void Pass::forward(const BatchView& rows, Sequences sequences) {
  const bool normed = !parameters_.norms.empty();
  for (std::size_t i = 0; i < hidden_.size(); ++i) {
    Hidden& layer = hidden_[i];
    Matrix& sums = normed && parameters_.use == Parameters::Use::both_ways ? layer.sums : layer.outputs;
    i == 0 ? forward_first(rows, !normed, sums)
           : parameters_.linear(parameters_.hidden[i], hidden_[i - 1].outputs, sums, !normed);
    if (!normed) continue;
    const Parameters::Layer& norm = parameters_.norms[i];
    parameters_.kernels.layer_norm(sums, norm.weight, norm.bias, true, layer.moments, layer.outputs);
  }
  if (has_core()) {
    const Matrix& last = hidden_.back().outputs;
    core_.forward(last, rows.states, sequences);
    with_states_.resize(last.rows(), last.columns());
    for (int row = 0; row < last.rows(); ++row) {
      std::transform(last.start(row), last.start(row) + last.width(), states().start(row), with_states_.start(row),
                     std::plus());
    }
  }
  parameters_.linear(parameters_.head, features(), head_);
  if (parameters_.component_head.weight.rows() > 0)
    parameters_.linear(parameters_.component_head, features(), components_);
  corrections_.resize(0, 1);
  advantages_.resize(0, 1);
  if (rows.hidden.width > 0 && parameters_.critic_head.weight.rows() > 0) forward_critic(rows);
}

void Pass::forward_first(const BatchView& rows, bool relu, Matrix& sums) {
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
  const bool has_more = !fields_.empty() || !parameters_.plain_reals.empty();
  const Parameters::Layer& first = parameters_.hidden.front();
  parameters_.kernels.first_layer(plain, first.weight, first.bias, relu && !has_more, terms_, sums);
  if (!parameters_.plain_reals.empty()) parameters_.add_product(plain_reals(), parameters_.reals, sums);
  for (const auto& field : fields_) field->forward(rows, reals_, sums);
  if (relu && has_more) parameters_.kernels.relu(sums);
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
  parameters_.linear(parameters_.critic_hidden, critic_inputs_, critic_outputs_, true);
  parameters_.linear(parameters_.critic_head, critic_outputs_, corrections_);
}

void Pass::forward_targets(const TargetedRows& targeted) {
  const auto rows = static_cast<int>(targeted.rows.size());
  target_inputs_.resize(rows, features().columns());
  for (int i = 0; i < rows; ++i) copy_row(features(), static_cast<int>(targeted.rows[i]), target_inputs_, i);
  parameters_.linear(parameters_.target_hidden, target_inputs_, target_outputs_);
  for (int i = 0; i < rows; ++i)
    add(parameters_.choice_embedding[static_cast<int>(targeted.choices[i])], target_outputs_[i]);
  parameters_.kernels.relu(target_outputs_);
  if (parameters_.graph.has_target_head()) {
    parameters_.linear(parameters_.target_head, target_outputs_, targets_);
  } else {
    targets_.zeros(rows, parameters_.graph.heads.targets);
  }
  if (parameters_.graph.heads.pointer >= 0) add_pointer(targeted);
  if (parameters_.target_regions.empty()) return;
  parameters_.linear(parameters_.region_head, target_outputs_, regions_);
  for (int i = 0; i < rows; ++i) {
    const float* region = regions_.start(i);
    for (float* target = targets_.start(i); const std::uint16_t index : parameters_.target_regions)
      *target++ += region[index];
  }
}

void Pass::add_pointer(const TargetedRows& targeted) {
  const FieldPass& field = *fields_[parameters_.graph.heads.pointer];
  parameters_.linear(parameters_.named("pointer_head"), target_outputs_, queries_);
  for (int i = 0; i < targets_.rows(); ++i) {
    for (int target = 0; target < targets_.columns(); ++target) {
      const auto [row, column] = field.place_of(static_cast<int>(targeted.rows[i]), target);
      if (row < 0) continue;
      const std::span<const float> query = queries_[i];
      targets_[i][target] += std::transform_reduce(query.begin(), query.end(), field.tokens.start(row) + column, 0.0F);
    }
  }
}

}  // namespace palestra::native
