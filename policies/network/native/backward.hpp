// What every backward pass is made of.
#pragma once

#include "policies/network/native/parameters.hpp"

namespace palestra::native {

/// Adds to the gradients of a layer's own parameters.
inline void add_gradients(const Parameters::Layer& layer, const Matrix& inputs, const Matrix& grad_outputs,
                          Parameters& gradients) {
  Parameters::Layer& own = gradients.of(layer);
  gradients.kernels.add_transposed_product(inputs, grad_outputs, own.weight);
  if (own.bias.rows() > 0) add_rows(grad_outputs, own.bias);
}

/// Likewise, and gives the gradients of its inputs.
inline void linear_backward(const Parameters::Layer& layer, const Matrix& inputs, const Matrix& grad_outputs,
                            Parameters& gradients, const Fused& fused, Matrix& grad_inputs) {
  add_gradients(layer, inputs, grad_outputs, gradients);
  gradients.kernels.product(grad_outputs, layer.transposed_weight, fused, grad_inputs);
}

inline void norm_backward(const Parameters::Layer& norm, const Matrix& inputs, const Moments& moments,
                          Parameters& gradients, Matrix& grad_values) {
  Parameters::Layer& own = gradients.of(norm);
  layer_norm_backward(inputs, moments, norm.weight, grad_values, own.weight, own.bias);
}

}  // namespace palestra::native
