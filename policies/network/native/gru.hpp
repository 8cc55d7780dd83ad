#pragma once

#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// One step of a GRU, given its two products. Each has the reset gate's columns, the update gate's and the candidate's.
void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states);
/// Overwrites both products with their gradients, and turns the gradients of the states after the step into the part of
/// those before it that does not go through a product.
void gru_backward(Matrix& from_inputs, Matrix& from_states, const Matrix& before, Matrix& grad_states);

}  // namespace palestra::native
