// The inner loop of a dense product, in any number format. It is read once for each instruction set.
#if defined(PALESTRA_BLOCKS) == defined(HWY_TARGET_TOGGLE)
#ifdef PALESTRA_BLOCKS
#undef PALESTRA_BLOCKS
#else
#define PALESTRA_BLOCKS
#endif

#include "policies/network/native/product.hpp"
#include "policies/network/native/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {

/// Where some rows of a product's sums come from and go.
struct Sums {
  Sums(Matrix& matrix, int top, const Fused& fused) : out{matrix.start(top), matrix.stride()}, relu(fused.relu) {
    if (fused.bias != nullptr) from = {fused.bias->start(0), 0};
    if (fused.adds) from = {out.first, out.stride};
    if (fused.gate != nullptr) gate = {fused.gate->start(top), fused.gate->stride()};
  }

  /// For a block of registers, `vectors` to a row.
  template <int vectors, int count>
  HWY_INLINE void finish(int row, int column, Vector* sums) const {
    const auto place = [&](const auto& rows, int i) { return rows[row + i / vectors] + column + i % vectors * lanes; };
    if (from.first != nullptr) {
      HWY_UNROLL(32)
      for (int i = 0; i < count; ++i) sums[i] += load(place(from, i));
    }
    if (relu) {
      HWY_UNROLL(32)
      for (int i = 0; i < count; ++i) sums[i] = rectified(sums[i]);
    }
    if (gate.first != nullptr) {
      HWY_UNROLL(32)
      for (int i = 0; i < count; ++i) sums[i] = hn::IfThenElseZero(load(place(gate, i)) > all(0), sums[i]);
    }
    HWY_UNROLL(32)
    for (int i = 0; i < count; ++i) store(sums[i], place(out, i));
  }

  Strided<float> out;
  Strided<const float> from{};
  Strided<const float> gate{};
  bool relu;
};

/// A part of a product that fits the first cache.
struct Factors {
  const float* left;
  std::ptrdiff_t row_step;    ///< In `left`, to the next row of the sums.
  std::ptrdiff_t depth_step;  ///< In `left`, to the next row of `right`.
  int rows;
  int depth;
  Strided<const float> right;
};

struct Float32 {
  static HWY_INLINE Vector zero() { return all(0); }
  static HWY_INLINE Vector multiply_add(Vector left, Vector right, Vector sum) { return hn::MulAdd(left, right, sum); }
  static HWY_INLINE Vector value(Vector sum, int /*row*/, std::ptrdiff_t /*column*/) { return sum; }
};

template <int rows, int vectors, class Format>
HWY_NOINLINE void multiply_stripe(const Format format, const Factors factors, const Sums sums, int column) {
  constexpr int count = rows * vectors;
  for (int top = 0; top < factors.rows; top += rows) {
    std::array<decltype(Format::zero()), count> block;
    HWY_UNROLL(32)
    for (int i = 0; i < count; ++i) block[i] = Format::zero();
    const float* left = factors.left + top * factors.row_step;
    const float* right = factors.right.first + column;
    HWY_UNROLL(2)
    for (int k = 0; k < factors.depth; ++k, left += factors.depth_step, right += factors.right.stride) {
      HWY_UNROLL(32)
      for (int i = 0; i < count; ++i) {
        const Vector factor = all(left[i / vectors * factors.row_step]);
        block[i] = Format::multiply_add(factor, load(right + i % vectors * lanes), block[i]);
      }
    }
    std::array<Vector, count> values;
    HWY_UNROLL(32)
    for (int i = 0; i < count; ++i) values[i] = format.value(block[i], top + i / vectors, column + i % vectors * lanes);
    sums.finish<vectors, count>(top, column, values.data());
  }
}

/// From that column to the width, in the widest stripes that fit the registers.
template <int vectors = HWY_REGISTERS / 8>
void multiply_stripes(const auto& format, const Factors& factors, const Sums& sums, int column, int width) {
  constexpr int rows = HWY_REGISTERS / 2 / vectors;
  for (; column + vectors * lanes <= width; column += vectors * lanes)
    multiply_stripe<rows, vectors>(format, factors, sums, column);
  if constexpr (vectors > 1) multiply_stripes<vectors / 2>(format, factors, sums, column, width);
}

/// Rows of a left factor that are narrowed at a time, and of the two factors of a transposed product.
inline constexpr int rows_at_once = 64;
inline constexpr int depth_at_once = 128;

}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
