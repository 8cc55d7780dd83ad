#pragma once

#include "policies/network/native/attend.hpp"
#include "policies/network/native/first_layer.hpp"
#include "policies/network/native/gru.hpp"
#include "policies/network/native/layers.hpp"

namespace palestra::native {

/// All that the forward pass computes with. The functions of the same names, which are Highway's build of them, say
/// what each does.
struct Kernels {
  void (*first_layer)(const BatchView& rows, const Matrix& table, const Matrix& bias, Terms& terms, Matrix& outputs);
  void (*repeat_row)(const Matrix& row, int rows, Matrix& out);
  void (*add_product)(const Matrix& left, const Matrix& right, Matrix& sums);
  void (*layer_norm)(Matrix& values, const Matrix& gain, const Matrix& bias, Normalized& normalized);
  void (*relu)(Matrix& values);
  void (*attend)(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs);
  void (*gru)(const Matrix& from_inputs, const Matrix& from_states, Matrix& states);
};

/// For the best instruction set that the processor has.
const Kernels& simd_kernels();
/// Plain loops, for the small runtimes. They keep nothing for a backward pass.
const Kernels& portable_kernels();

}  // namespace palestra::native
