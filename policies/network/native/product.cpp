#include "policies/network/native/product.hpp"

#include <bit>

#define HWY_TARGET_INCLUDE "policies/network/native/product.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/blocks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// The left factor is cut into squares. A row of one fits a word of bits, and the right factor's part the first cache.
constexpr int side = 64;
/// Past this share of nonzeros, looking them up costs more than it saves.
constexpr double densest = 0.6;

using Nonzeros = std::array<std::uint64_t, side>;

HWY_NOINLINE void multiply_nonzeros(const Factors factors, const Nonzeros& nonzeros, const Sums sums, int column) {
  for (int row = 0; row < factors.rows; ++row) {
    const float* left = factors.left + row * factors.row_step;
    std::array<Vector, sums_in_flight> block;
    block.fill(all(0));
    for (std::uint64_t bits = nonzeros[row]; bits != 0; bits &= bits - 1) {
      const auto k = static_cast<std::ptrdiff_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits));
      const Vector factor = all(left[k * factors.depth_step]);
      const float* right = factors.right[k] + column;
      for (int i = 0; i < sums_in_flight; ++i) block[i] = hn::MulAdd(factor, load(right + i * lanes), block[i]);
    }
    sums.finish<sums_in_flight, sums_in_flight>(row, column, block.data());
  }
}

/// Returns how many there are.
int find_nonzeros(const Matrix& matrix, int top, int left, Nonzeros& nonzeros) {
  const int width = std::min(side, matrix.width() - left);
  int count = 0;
  nonzeros = {};
  for (int row = 0; row < std::min(side, matrix.rows() - top); ++row) {
    const float* values = matrix.start(top + row) + left;
    std::uint64_t bits = 0;
    for (int i = 0; i < width; i += lanes) {
      bits |= hn::BitsFromMask(floats, hn::Not(load(values + i) == all(0))) << i;
    }
    nonzeros[row] = bits;
    count += static_cast<int>(hwy::PopCount(bits));
  }
  return count;
}

/// Swaps the two quarters off the diagonal, then those of each quarter, and so on.
void transpose(Nonzeros& bits) {
  std::uint64_t low_halves = 0xFFFF'FFFF;
  for (int half = side / 2; half > 0; half /= 2, low_halves ^= low_halves << half) {
    for (int top = 0; top < side; top += 2 * half) {
      for (int row = top; row < top + half; ++row) {
        const std::uint64_t differing = ((bits[row] >> half) ^ bits[row + half]) & low_halves;
        bits[row] ^= differing << half;
        bits[row + half] ^= differing;
      }
    }
  }
}

/// The square whose corner is at that row and column of `left`.
HWY_INLINE void multiply_square(const Matrix& left, int top, int first, bool transposed, const Matrix& right,
                                const Sums& sums) {
  constexpr int stripe = sums_in_flight * lanes;
  const int width = right.width();
  const int rows = std::min(side, left.rows() - top);
  const int columns = std::min(side, left.columns() - first);
  const Factors factors{.left = left.start(top) + first,
                        .row_step = transposed ? 1 : left.stride(),
                        .depth_step = transposed ? left.stride() : 1,
                        .rows = transposed ? columns : rows,
                        .depth = transposed ? rows : columns,
                        .right = {right.start(transposed ? top : first), right.stride()}};
  int column = 0;
  if (Nonzeros nonzeros; width >= stripe && find_nonzeros(left, top, first, nonzeros) < densest * rows * columns) {
    if (transposed) transpose(nonzeros);
    for (; column + stripe <= width; column += stripe) multiply_nonzeros(factors, nonzeros, sums, column);
  }
  multiply_stripes(Float32(), factors, sums, column, width);
}

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  for (int top = 0; top < left.rows(); top += side) {
    for (int first = 0; first < left.columns(); first += side) {
      Fused part = first + side >= left.columns() ? fused : Fused{fused.bias, fused.adds};
      part.adds = part.adds || first > 0;
      multiply_square(left, top, first, false, weight, Sums(out, top, part));
    }
  }
}

void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  for (int top = 0; top < left.rows(); top += side) {
    for (int first = 0; first < left.columns(); first += side)
      multiply_square(left, top, first, true, right, Sums(sums, first, {.adds = true}));
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(product);
HWY_EXPORT(add_transposed_product);

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  fused.prepare(left, weight, out);
  HWY_DYNAMIC_DISPATCH(product)(left, weight, fused, out);
}

void add_transposed_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  HWY_DYNAMIC_DISPATCH(add_transposed_product)(left, right, sums);
}

}  // namespace palestra::native
#endif
