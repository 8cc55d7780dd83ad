#include "policies/network/native/bf16_product.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/bf16_product.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

bool has_dot_products() { return HWY_NATIVE_DOT_BF16 != 0; }

void pair_columns(const Matrix& matrix, int top, int rows, Matrix& pairs) {
  const int width = matrix.width();
  const Strided<const float> from{matrix.start(top), matrix.stride()};
  const Strided<float> to{pairs.start(0), pairs.stride()};
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < width; i += 2 * lanes)
      store(Bf16Pairs::of_neighbours(load(from[row] + i), load(from[row] + i + lanes)), to[row] + i / 2);
  }
}

/// The pairs may overwrite the matrix.
void pair_rows(const Matrix& matrix, int top, int rows, Matrix& pairs) {
  const int width = matrix.width();
  const int present = std::min(rows, matrix.rows() - top);
  const Strided<const float> from{matrix.start(top), matrix.stride()};
  const Strided<float> to{pairs.start(0), pairs.stride()};
  for (int row = 0; row < rows; row += 2) {
    for (int i = 0; i < width; i += lanes) {
      const Vector first = row < present ? load(from[row] + i) : all(0);
      store(Bf16Pairs::of_lanes(first, row + 1 < present ? load(from[row + 1] + i) : all(0)), to[row / 2] + i);
    }
  }
}

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  thread_local Matrix pairs;
  for (int top = 0; top < left.rows(); top += rows_at_once) {
    bf16::pair_columns(left, top, std::min(rows_at_once, left.rows() - top), pairs);
    const Factors factors{pairs.start(0), pairs.stride(),  1,
                          pairs.rows(),   pairs.columns(), {weight.start(0), weight.stride()}};
    multiply_stripes(Bf16Pairs(), factors, Sums(out, top, fused), 0, weight.width());
  }
}

void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  thread_local Matrix of_left;
  thread_local Matrix of_right;
  for (int top = 0; top < left.rows(); top += depth_at_once) {
    const int rows = std::min(depth_at_once, left.rows() - top);
    bf16::pair_rows(left, top, rows, of_left);
    bf16::pair_rows(right, top, rows, of_right);
    const Factors factors{
        of_left.start(0), 1, of_left.stride(), left.columns(), of_left.rows(), {of_right.start(0), of_right.stride()}};
    multiply_stripes(Bf16Pairs(), factors, Sums(sums, 0, {.adds = true}), 0, right.width());
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(has_dot_products);
HWY_EXPORT(pair_columns);
HWY_EXPORT(pair_rows);
HWY_EXPORT(product);
HWY_EXPORT(add_transposed_product);

bool bf16::is_native() { return HWY_DYNAMIC_DISPATCH(has_dot_products)(); }

void bf16::pack(Matrix& weight) { HWY_DYNAMIC_DISPATCH(pair_rows)(weight, 0, weight.rows(), weight); }

void bf16::pair_columns(const Matrix& matrix, int top, int rows, Matrix& pairs) {
  pairs.resize(rows, (matrix.columns() + 1) / 2);
  HWY_DYNAMIC_DISPATCH(pair_columns)(matrix, top, rows, pairs);
}

void bf16::pair_rows(const Matrix& matrix, int top, int rows, Matrix& pairs) {
  pairs.resize((rows + 1) / 2, matrix.columns());
  HWY_DYNAMIC_DISPATCH(pair_rows)(matrix, top, rows, pairs);
}

void bf16::product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  fused.prepare(left, weight, out);
  HWY_DYNAMIC_DISPATCH(product)(left, weight, fused, out);
}

void bf16::add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  HWY_DYNAMIC_DISPATCH(add_transposed_product)(left, right, sums);
}

}  // namespace palestra::native
#endif
