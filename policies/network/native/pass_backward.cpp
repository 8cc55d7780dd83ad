#include "policies/network/native/attention_pass.hpp"
#include "policies/network/native/backward.hpp"
#include "policies/network/native/convolution_pass.hpp"
#include "policies/network/native/pass.hpp"

namespace palestra::native {

void Pass::backward(const BatchView& rows, const TargetedRows& targeted, Parameters& gradients) {
  for (const auto& field : fields_) field->grad_tokens.zeros(field->tokens.rows(), field->tokens.columns());
  heads_backward(targeted, gradients);
  if (has_core()) core_.backward(hidden_.back().outputs, gradients, grad_features_);
  for (std::size_t i = hidden_.size(); i-- > 0;) {
    if (!parameters_.norms.empty())
      norm_backward(parameters_.norms[i], hidden_[i].sums, hidden_[i].moments, gradients, grad_features_);
    if (i == 0) break;
    const Matrix& inputs = hidden_[i - 1].outputs;
    linear_backward(parameters_.hidden[i], inputs, grad_features_, gradients, {.gate = &inputs}, grad_inputs_);
    std::swap(grad_features_, grad_inputs_);
  }
  first_backward(rows, gradients);
}

/// The choices' head comes last, and takes the sum back through the features' ReLU.
void Pass::heads_backward(const TargetedRows& targeted, Parameters& gradients) {
  bool begun = corrections_.rows() > 0 || !targeted.rows.empty();
  if (begun) grad_features_.zeros(features().rows(), features().columns());
  if (corrections_.rows() > 0) critic_backward(gradients);
  if (!targeted.rows.empty()) targets_backward(targeted, gradients);
  const auto add_head = [&](const Parameters::Layer& layer, const Matrix& grad_outputs, const Matrix* gate) {
    if (grad_outputs.rows() == 0) return;
    linear_backward(layer, features(), grad_outputs, gradients, {.adds = begun, .gate = gate}, grad_features_);
    begun = true;
  };
  add_head(parameters_.advantage_head, advantages_, nullptr);
  add_head(parameters_.component_head, components_, nullptr);
  add_head(parameters_.head, head_, has_core() ? nullptr : &features());
}

void Pass::critic_backward(Parameters& gradients) {
  linear_backward(parameters_.critic_head, critic_outputs_, corrections_, gradients, {.gate = &critic_outputs_},
                  grad_outputs_);
  linear_backward(parameters_.critic_hidden, critic_inputs_, grad_outputs_, gradients, {}, grad_inputs_);
  for (int row = 0; row < grad_inputs_.rows(); ++row) add(grad_inputs_[row], grad_features_[row]);
}

void Pass::targets_backward(const TargetedRows& targeted, Parameters& gradients) {
  const int rows = targets_.rows();
  grad_outputs_.zeros(rows, target_outputs_.columns());
  if (parameters_.graph.has_target_head())
    linear_backward(parameters_.target_head, target_outputs_, targets_, gradients, {.adds = true}, grad_outputs_);
  if (parameters_.graph.heads.pointer >= 0) pointer_backward(targeted, gradients);
  if (!parameters_.target_regions.empty()) {
    regions_.clear();
    for (int i = 0; i < rows; ++i) {
      float* region = regions_.start(i);
      for (const float* target = targets_.start(i); const std::uint16_t index : parameters_.target_regions)
        region[index] += *target++;
    }
    linear_backward(parameters_.region_head, target_outputs_, regions_, gradients, {.adds = true}, grad_outputs_);
  }
  relu_backward(target_outputs_, grad_outputs_);
  linear_backward(parameters_.target_hidden, target_inputs_, grad_outputs_, gradients, {}, grad_inputs_);
  for (int i = 0; i < rows; ++i) {
    add(grad_outputs_[i], gradients.choice_embedding[static_cast<int>(targeted.choices[i])]);
    add(grad_inputs_[i], grad_features_[static_cast<int>(targeted.rows[i])]);
  }
}

void Pass::pointer_backward(const TargetedRows& targeted, Parameters& gradients) {
  FieldPass& field = *fields_[parameters_.graph.heads.pointer];
  Matrix& grad_queries = grad_inputs_;
  const int size = queries_.columns();
  grad_queries.zeros(queries_.rows(), size);
  for (int i = 0; i < targets_.rows(); ++i) {
    for (int target = 0; target < targets_.columns(); ++target) {
      const auto [row, column] = field.place_of(static_cast<int>(targeted.rows[i]), target);
      const float gradient = targets_[i][target];
      if (row < 0 || gradient == 0) continue;
      for (int k = 0; k < size; ++k) grad_queries[i][k] += gradient * field.tokens[row][column + k];
      for (int k = 0; k < size; ++k) field.grad_tokens[row][column + k] += gradient * queries_[i][k];
    }
  }
  linear_backward(parameters_.named("pointer_head"), target_outputs_, grad_queries, gradients, {.adds = true},
                  grad_outputs_);
}

void Pass::first_backward(const BatchView& rows, Parameters& gradients) {
  parameters_.kernels.first_layer_backward(terms_, grad_features_, gradients.hidden.front().weight);
  add_rows(grad_features_, gradients.hidden.front().bias);
  if (!parameters_.plain_reals.empty()) add_gradients(parameters_.reals, plain_reals(), grad_features_, gradients);
  for (const auto& field : fields_) {
    if (auto* image = dynamic_cast<ConvolutionPass*>(field.get())) {
      image->backward(rows, reals_, grad_features_, gradients);
    } else {
      dynamic_cast<AttentionPass&>(*field).backward(grad_features_, gradients);
    }
  }
}

}  // namespace palestra::native
