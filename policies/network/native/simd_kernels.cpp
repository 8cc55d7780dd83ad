#include "policies/network/native/amx_product.hpp"
#include "policies/network/native/bf16_product.hpp"
#include "policies/network/native/int16_product.hpp"
#include "policies/network/native/kernels.hpp"
#include "policies/network/native/softmax.hpp"

namespace palestra::native {
namespace {

constexpr Kernels in_float32{.products = "float32",
                             .transpose = transpose,
                             .first_layer = first_layer,
                             .product = product,
                             .layer_norm = layer_norm,
                             .relu = relu,
                             .attend = attend,
                             .gru = gru,
                             .masked_exp = masked_exp,
                             .first_layer_backward = first_layer_backward,
                             .add_transposed_product = add_transposed_product};

constexpr Kernels in_bf16(decltype(Kernels::product) forward, decltype(Kernels::add_transposed_product) transposed) {
  Kernels kernels = in_float32;
  kernels.products = "bf16";
  kernels.pack = bf16::pack;
  kernels.pack_table = narrow::pack_table;
  kernels.first_layer = narrow::first_layer;
  kernels.first_layer_backward = narrow::first_layer_backward;
  kernels.product = forward;
  kernels.add_transposed_product = transposed;
  return kernels;
}

constexpr Kernels in_int16 = [] {
  Kernels kernels = in_float32;
  kernels.products = "int16";
  kernels.pack = int16::pack;
  kernels.pack_table = narrow::pack_table;
  kernels.first_layer = narrow::first_layer;
  kernels.product = int16::product;
  kernels.add_transposed_product = int16::add_transposed_product;
  return kernels;
}();

constexpr Kernels with_vectors = in_bf16(bf16::product, bf16::add_transposed_product);
constexpr Kernels with_amx = in_bf16(amx::product, amx::add_transposed_product);

}  // namespace

const Kernels& simd_kernels(Precision precision) {
  if (precision == Precision::float32) return in_float32;
  if (bf16::is_native()) return amx::is_present() ? with_amx : with_vectors;
  return int16::is_faster() ? in_int16 : in_float32;
}

}  // namespace palestra::native
