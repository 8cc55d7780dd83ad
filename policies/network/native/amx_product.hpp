// The products of bf16_product.hpp by oneDNN's kernels, which LibTorch carries, and which use AMX where there is one.
#pragma once

#include "policies/network/native/product.hpp"

namespace palestra::native::amx {

bool is_present();

/// They also run with AVX-512 BF16 alone.
void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out);
void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums);

}  // namespace palestra::native::amx
