#include "policies/network/native/pass.hpp"

#include <cmath>

namespace palestra::native {

Pass::Pass(const Kernels& kernels, const Parameters& parameters)
    : kernels_(kernels),
      parameters_(parameters),
      outputs_(parameters.hidden.size()),
      normalized_(parameters.norms.size()) {}

void Pass::linear(const Parameters::Layer& layer, const Matrix& inputs, Matrix& outputs) const {
  kernels_.repeat_row(layer.bias, inputs.rows(), outputs);
  kernels_.add_product(inputs, layer.weight, outputs);
}

void Pass::forward(const BatchView& rows) {
  kernels_.first_layer(rows, parameters_.hidden.front().weight, parameters_.hidden.front().bias, terms_,
                       outputs_.front());
  if (rows.reals.width > 0) add_reals(rows);
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    if (i > 0) linear(parameters_.hidden[i], outputs_[i - 1], outputs_[i]);
    if (!normalized_.empty())
      kernels_.layer_norm(outputs_[i], parameters_.norms[i].weight, parameters_.norms[i].bias, normalized_[i]);
    kernels_.relu(outputs_[i]);
  }
  linear(parameters_.head, features(), head_);
  if (parameters_.component_head.weight.rows() > 0) linear(parameters_.component_head, features(), components_);
  corrections_.resize(0, 1);
  advantages_.resize(0, 1);
  if (rows.hidden.width > 0 && parameters_.critic_head.weight.rows() > 0) forward_critic(rows);
}

void Pass::add_reals(const BatchView& rows) {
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
  kernels_.add_product(reals_, parameters_.reals.weight, outputs_.front());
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
  linear(parameters_.target_head, target_outputs_, targets_);
  if (parameters_.target_regions.empty()) return;
  linear(parameters_.region_head, target_outputs_, regions_);
  for (int i = 0; i < rows; ++i) {
    const float* region = regions_.start(i);
    for (float* target = targets_.start(i); const std::uint16_t index : parameters_.target_regions)
      *target++ += region[index];
  }
}

}  // namespace palestra::native
