#pragma once

#include "policies/network/native/matrix.hpp"
#include "policies/network/native/terms.hpp"

namespace palestra::native {

/// Finds each observation's terms, and makes `outputs` the bias plus their sum, or its ReLU.
void first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& terms,
                 Matrix& outputs);
void first_layer_backward(const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table);

/// The same from rows of 16-bit numbers, which are half as much to fetch. Gradients are bf16. The table is int16, with
/// a scale for each column: the differences of its long sums need more digits.
namespace narrow {

/// Narrows each row where it lies, and puts the scales after the last.
void pack_table(Matrix& table);
void first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& terms,
                 Matrix& outputs);
void first_layer_backward(const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table);

}  // namespace narrow
}  // namespace palestra::native
