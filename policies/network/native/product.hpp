// Matrix products. Those in float32 skip the zeros of their left factor, where a ReLU or a mask has left enough of
// them.
#pragma once

#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// What a product starts from, and does to its sums before they leave the registers.
struct Fused {
  const Matrix* bias = nullptr;  ///< One row.
  bool adds = false;             ///< To what the output holds, in place of a bias. Otherwise the output is resized.
  bool relu = false;
  const Matrix* gate = nullptr;  ///< A ReLU's outputs, for its gradient: the sum is 0 where they are.

  void prepare(const Matrix& left, const Matrix& weight, Matrix& out) const {
    if (!adds) out.resize(left.rows(), weight.columns());
  }
};

/// out = left × weight
void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out);
/// sums += leftᵀ × right
void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums);

}  // namespace palestra::native
