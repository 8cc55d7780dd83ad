// The parts of a network that are not matrix products, each with its gradient. Each works on all the rows of a matrix.
#pragma once

#include <cstdint>

#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// Makes `out` a matrix of the bytes.
void widen(std::span<const std::uint8_t> bytes, int rows, int columns, Matrix& out);

/// `from` has that many rows and columns.
void transpose(Strided<const float> from, int rows, int columns, Strided<float> to);

/// Adds every row into a matrix of one row.
void add_rows(const Matrix& rows, Matrix& sum);

void relu(Matrix& values);
void relu_backward(const Matrix& outputs, Matrix& gradients);

/// LibTorch's, and so that of every policy.
inline constexpr float norm_epsilon = 1e-5F;

/// What a layer norm keeps for its backward pass: each row's mean, and one over its standard deviation.
struct Moments {
  std::vector<float> means;
  std::vector<float> scales;
};
/// `outputs` may be `inputs`.
void layer_norm(const Matrix& inputs, const Matrix& gain, const Matrix& bias, bool relu, Moments& moments,
                Matrix& outputs);
/// Adds to the gradients of the gain and the bias, and turns those of the outputs into those of the inputs.
void layer_norm_backward(const Matrix& inputs, const Moments& moments, const Matrix& gain, Matrix& gradients,
                         Matrix& grad_gain, Matrix& grad_bias);

}  // namespace palestra::native
