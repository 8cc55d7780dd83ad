#pragma once

#include <string_view>

#include "policies/network/native/attend.hpp"
#include "policies/network/native/first_layer.hpp"
#include "policies/network/native/gru.hpp"
#include "policies/network/native/layers.hpp"
#include "policies/network/native/product.hpp"
#include "policies/network/precision.hpp"

namespace palestra::native {

/// What a pass computes with. The functions of the same names, which are Highway's build of them, say what each does.
struct Kernels {
  std::string_view products;  ///< Their number format.

  void (*transpose)(Strided<const float> from, int rows, int columns, Strided<float> to);
  /// Each turns floats, where they lie, into the form that these kernels take. Null if that is floats.
  void (*pack)(Matrix& weight);
  void (*pack_table)(Matrix& table);

  void (*first_layer)(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& terms,
                      Matrix& outputs);
  void (*product)(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out);
  void (*layer_norm)(const Matrix& inputs, const Matrix& gain, const Matrix& bias, bool relu, Moments& moments,
                     Matrix& outputs);
  void (*relu)(Matrix& values);
  void (*attend)(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs);
  void (*gru)(const Matrix& from_inputs, const Matrix& from_states, Matrix& states);
  /// Null to leave it to that of policies/sampling.hpp.
  void (*masked_exp)(Strided<float> logits, GridView<std::uint8_t> masks);

  // Those of the backward pass that depend on the format.
  void (*first_layer_backward)(const Terms& terms, const Matrix& grad_outputs, Matrix& grad_table);
  void (*add_transposed_product)(const Matrix& left, const Matrix& right, Matrix& sums);
};

/// For the best instruction set that the processor has.
const Kernels& simd_kernels(Precision precision = Precision::float32);
/// Plain loops in float32, for the small runtimes. They have no backward pass.
const Kernels& portable_kernels();

}  // namespace palestra::native
