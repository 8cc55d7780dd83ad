// The products of product.hpp with their factors rounded to 16-bit integers, for a processor without bf16.
//
// Each vector of a dot product is scaled to one length, which is under 2^15. So no entry overflows and, by the
// Cauchy-Schwarz inequality, no sum does. That keeps more digits than bf16 has.
#pragma once

#include "policies/network/native/product.hpp"

namespace palestra::native::int16 {

/// Whether the processor multiplies more of them at a time than it does floats.
bool is_faster();

/// Pairs a weight's rows, where it lies, and puts the columns' scales after them.
void pack(Matrix& weight);

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out);
void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums);

}  // namespace palestra::native::int16
