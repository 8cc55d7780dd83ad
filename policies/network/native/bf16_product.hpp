// The products of product.hpp with their factors rounded to bf16, and their sums in float32. See pairs-inl.hpp.
#pragma once

#include "policies/network/native/product.hpp"

namespace palestra::native::bf16 {

/// Whether the processor has vector instructions for it. Without them it is slow.
bool is_native();

/// Pairs a weight's rows, where it lies: the form that both products by a weight take.
void pack(Matrix& weight);
/// Makes `pairs` of those rows of a matrix: of each row's columns, or of the rows themselves, with zeros past its last.
void pair_columns(const Matrix& matrix, int top, int rows, Matrix& pairs);
void pair_rows(const Matrix& matrix, int top, int rows, Matrix& pairs);

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out);
void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums);

}  // namespace palestra::native::bf16
