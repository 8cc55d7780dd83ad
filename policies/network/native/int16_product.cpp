#include "policies/network/native/int16_product.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/int16_product.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

constexpr float length = 32000;
/// Covers the squares that underflow.
constexpr float least_square = 1e-32F;

/// Plain AVX-512 has no more units for integers than for floats.
bool is_faster() { return HWY_TARGET == HWY_AVX2 || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL); }

/// What a unit stands for, in a vector whose squares have that sum. If they overflow, its products are not finite.
HWY_INLINE Vector scale_of(Vector squares) { return hn::Sqrt(squares + all(least_square)) * all(1 / length); }

void pair_columns(const Matrix& matrix, int top, int rows, Matrix& pairs, float* scales) {
  pairs.resize(rows, (matrix.columns() + 1) / 2);
  const int width = matrix.width();
  const Strided<const float> from{matrix.start(top), matrix.stride()};
  const Strided<float> to{pairs.start(0), pairs.stride()};
  for (int row = 0; row < rows; ++row) {
    std::array<Vector, Matrix::line / lanes> squares;
    squares.fill(all(0));
    for (int i = 0; i < width; i += Matrix::line) {
      for (int k = 0; k < std::ssize(squares); ++k)
        squares[k] = hn::MulAdd(load(from[row] + i + k * lanes), load(from[row] + i + k * lanes), squares[k]);
    }
    for (int k = 1; k < std::ssize(squares); ++k) squares[0] += squares[k];
    scales[row] = total(squares[0]);
  }
  for (int row = 0; row < rows; row += lanes) store(scale_of(load(scales + row)), scales + row);
  for (int row = 0; row < rows; ++row) {
    const Vector factor = all(1 / scales[row]);
    for (int i = 0; i < width; i += 2 * lanes) {
      store(Int16Pairs::of_neighbours(load(from[row] + i) * factor, load(from[row] + i + lanes) * factor),
            to[row] + i / 2);
    }
  }
}

/// Writes the pairs, which may overwrite the matrix, and then a row of scales.
void pair_rows(const Matrix& matrix, int top, int rows, Strided<float> to) {
  thread_local Matrix columns;
  columns.zeros(2, matrix.columns());
  float* scales = columns.start(0);
  float* factors = columns.start(1);
  const int width = matrix.width();
  const Strided<const float> from{matrix.start(top), matrix.stride()};
  const auto second = [&](int row, int i) HWY_ATTR { return row + 1 < rows ? load(from[row + 1] + i) : all(0); };
  for (int row = 0; row < rows; row += 2) {
    for (int i = 0; i < width; i += lanes) {
      const Vector squares = hn::MulAdd(load(from[row] + i), load(from[row] + i), second(row, i) * second(row, i));
      store(squares + load(scales + i), scales + i);
    }
  }
  for (int i = 0; i < width; i += lanes) {
    store(scale_of(load(scales + i)), scales + i);
    store(all(1) / load(scales + i), factors + i);
  }
  for (int row = 0; row < rows; row += 2) {
    for (int i = 0; i < width; i += lanes) {
      const Vector factor = load(factors + i);
      store(Int16Pairs::of_lanes(load(from[row] + i) * factor, second(row, i) * factor), to[row / 2] + i);
    }
  }
  std::copy_n(scales, width, to[(rows + 1) / 2]);
}

void pack(Matrix& weight) { pair_rows(weight, 0, weight.rows(), {weight.start(0), weight.stride()}); }

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  thread_local Matrix pairs;
  HWY_ALIGN std::array<float, rows_at_once> scales{};
  for (int top = 0; top < left.rows(); top += rows_at_once) {
    pair_columns(left, top, std::min(rows_at_once, left.rows() - top), pairs, scales.data());
    const Factors factors{pairs.start(0), pairs.stride(),  1,
                          pairs.rows(),   pairs.columns(), {weight.start(0), weight.stride()}};
    multiply_stripes(Int16Pairs{scales.data(), weight.start(pairs.columns())}, factors, Sums(out, top, fused), 0,
                     weight.width());
  }
}

void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  thread_local Matrix of_left;
  thread_local Matrix of_right;
  for (int top = 0; top < left.rows(); top += depth_at_once) {
    const int rows = std::min(depth_at_once, left.rows() - top);
    const int depth = (rows + 1) / 2;
    for (const auto& [matrix, pairs] : {std::pair(&left, &of_left), std::pair(&right, &of_right)}) {
      pairs->resize(depth + 1, matrix->columns());
      pair_rows(*matrix, top, rows, {pairs->start(0), pairs->stride()});
    }
    const Factors factors{of_left.start(0), 1,     of_left.stride(),
                          left.columns(),   depth, {of_right.start(0), of_right.stride()}};
    multiply_stripes(Int16Pairs{of_left.start(depth), of_right.start(depth)}, factors, Sums(sums, 0, {.adds = true}), 0,
                     right.width());
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(is_faster);
HWY_EXPORT(pack);
HWY_EXPORT(product);
HWY_EXPORT(add_transposed_product);

bool int16::is_faster() { return HWY_DYNAMIC_DISPATCH(is_faster)(); }

void int16::pack(Matrix& weight) { HWY_DYNAMIC_DISPATCH(pack)(weight); }

void int16::product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  fused.prepare(left, weight, out);
  HWY_DYNAMIC_DISPATCH(product)(left, weight, fused, out);
}

void int16::add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  HWY_DYNAMIC_DISPATCH(add_transposed_product)(left, right, sums);
}

}  // namespace palestra::native
#endif
