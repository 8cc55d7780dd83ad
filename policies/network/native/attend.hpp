#pragma once

#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// Scaled dot-product attention within each set of rows. A row of `inputs` is a query, a key and a value, each of which
/// has a part for each head. `ends` says where each set stops. It resizes `outputs`.
void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs);
void attend_backward(const Matrix& inputs, std::span<const int> ends, int heads, const Matrix& grad_outputs,
                     Matrix& grad_inputs);

}  // namespace palestra::native
