#pragma once

#include <ATen/core/Tensor.h>

namespace palestra {

/// `at::linear` for a batch of float32 rows, with its gradients.
///
/// LibTorch multiplies with MKL, which leaves half of an AMD processor's vector width unused. There, in a build that
/// has oneDNN, the products go through that instead.
at::Tensor linear(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias);

}  // namespace palestra
