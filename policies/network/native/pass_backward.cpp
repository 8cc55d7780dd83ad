#include "policies/network/native/pass.hpp"
#include "policies/network/native/product.hpp"

namespace palestra::native {
namespace {

using Layer = Parameters::Layer;

/// Adds to the gradients of a layer's own parameters.
void add_parameter_gradients(const Matrix& inputs, const Matrix& grad_outputs, Layer& gradients) {
  add_transposed_product(inputs, grad_outputs, gradients.weight);
  add_rows(grad_outputs, gradients.bias);
}

/// Likewise, and gives the gradients of its inputs.
void linear_backward(const Layer& layer, const Matrix& inputs, const Matrix& grad_outputs, Layer& gradients,
                     Matrix& grad_inputs) {
  add_parameter_gradients(inputs, grad_outputs, gradients);
  grad_inputs.zeros(inputs.rows(), inputs.columns());
  add_product(grad_outputs, layer.transposed_weight, grad_inputs);
}

}  // namespace

void Pass::backward(const TargetedRows& targeted, Parameters& gradients) {
  linear_backward(parameters_.head, features(), head_, gradients.head, grad_features_);
  if (corrections_.rows() > 0) critic_backward(gradients);
  if (advantages_.rows() > 0) {
    add_parameter_gradients(features(), advantages_, gradients.advantage_head);
    add_product(advantages_, parameters_.advantage_head.transposed_weight, grad_features_);
  }
  if (components_.rows() > 0) {
    add_parameter_gradients(features(), components_, gradients.component_head);
    add_product(components_, parameters_.component_head.transposed_weight, grad_features_);
  }
  if (!targeted.rows.empty()) targets_backward(targeted, gradients);
  for (std::size_t i = outputs_.size(); i-- > 0;) {
    relu_backward(outputs_[i], grad_features_);
    if (!normalized_.empty()) {
      add_rows(grad_features_, gradients.norms[i].bias);
      layer_norm_backward(normalized_[i], parameters_.norms[i].weight, grad_features_, gradients.norms[i].weight);
    }
    if (i == 0) break;
    linear_backward(parameters_.hidden[i], outputs_[i - 1], grad_features_, gradients.hidden[i], grad_inputs_);
    std::swap(grad_features_, grad_inputs_);
  }
  first_layer_backward(terms_, grad_features_, gradients.hidden.front().weight);
  add_rows(grad_features_, gradients.hidden.front().bias);
  if (reals_.rows() > 0) add_transposed_product(reals_, grad_features_, gradients.reals.weight);
}

void Pass::critic_backward(Parameters& gradients) {
  linear_backward(parameters_.critic_head, critic_outputs_, corrections_, gradients.critic_head, grad_outputs_);
  relu_backward(critic_outputs_, grad_outputs_);
  linear_backward(parameters_.critic_hidden, critic_inputs_, grad_outputs_, gradients.critic_hidden, grad_inputs_);
  for (int row = 0; row < grad_inputs_.rows(); ++row) add(grad_inputs_[row], grad_features_[row]);
}

void Pass::targets_backward(const TargetedRows& targeted, Parameters& gradients) {
  const int rows = targets_.rows();
  linear_backward(parameters_.target_head, target_outputs_, targets_, gradients.target_head, grad_outputs_);
  if (!parameters_.target_regions.empty()) {
    regions_.clear();
    for (int i = 0; i < rows; ++i) {
      float* region = regions_.start(i);
      for (const float* target = targets_.start(i); const std::uint16_t index : parameters_.target_regions)
        region[index] += *target++;
    }
    add_parameter_gradients(target_outputs_, regions_, gradients.region_head);
    add_product(regions_, parameters_.region_head.transposed_weight, grad_outputs_);
  }
  relu_backward(target_outputs_, grad_outputs_);
  linear_backward(parameters_.target_hidden, target_inputs_, grad_outputs_, gradients.target_hidden, grad_inputs_);
  for (int i = 0; i < rows; ++i) {
    add(grad_outputs_[i], gradients.choice_embedding[static_cast<int>(targeted.choices[i])]);
    add(grad_inputs_[i], grad_features_[static_cast<int>(targeted.rows[i])]);
  }
}

}  // namespace palestra::native
