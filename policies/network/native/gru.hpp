#pragma once

#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// One step of a GRU, given its two products. Each has the reset gate's columns, the update gate's and the candidate's.
void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states);

}  // namespace palestra::native
