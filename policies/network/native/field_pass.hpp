#pragma once

#include <memory>

#include "policies/network/native/kernels.hpp"
#include "policies/network/native/parameters.hpp"

namespace palestra::native {

/// The forward pass of one field's encoder.
class FieldPass {
 public:
  virtual ~FieldPass() = default;

  /// Adds the field's part of the first hidden layer to `sums`. `reals` are the rows' own, normalised.
  virtual void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) = 0;
  /// What it made of a cell or an entity, for a pointer. Empty for an entity that is absent.
  virtual std::span<const float> token(int row, int cell) const = 0;
};

/// For a field of the parameters' graph. The kernels and the parameters must outlive it.
std::unique_ptr<FieldPass> convolution_pass(const Kernels& kernels, const Parameters& parameters, std::size_t field);
std::unique_ptr<FieldPass> attention_pass(const Kernels& kernels, const Parameters& parameters, std::size_t field);

inline void linear(const Kernels& kernels, const Parameters::Layer& layer, const Matrix& inputs, Matrix& outputs) {
  kernels.repeat_row(layer.bias, inputs.rows(), outputs);
  kernels.add_product(inputs, layer.weight, outputs);
}

inline float scaled(int byte) { return static_cast<float>(byte) * (1.0F / full_scale); }

/// An input of a dense or real field, as a network takes it.
inline float input_of(const Field& field, int input, const BatchView& rows, const Matrix& reals, int row) {
  return field.source == Field::Source::reals ? reals[row][input] : scaled(rows.dense[row][input]);
}

}  // namespace palestra::native
