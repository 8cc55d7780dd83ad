// Two 16-bit numbers in each 32-bit lane, which a processor multiplies by two others and sums in one step. A `Matrix`
// of pairs is never read as floats. This header is read once for each instruction set.
#if defined(PALESTRA_PAIRS) == defined(HWY_TARGET_TOGGLE)
#ifdef PALESTRA_PAIRS
#undef PALESTRA_PAIRS
#else
#define PALESTRA_PAIRS
#endif

#include "policies/network/native/blocks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {

inline constexpr hn::RebindToSigned<decltype(floats)> integers;
inline constexpr hn::RebindToUnsigned<decltype(floats)> words;
using Integers = hn::Vec<decltype(integers)>;

struct Bf16Pairs {
  static constexpr hn::Repartition<hwy::bfloat16_t, decltype(floats)> halves{};

  /// Each lane of the first with that of the second.
  static HWY_INLINE Vector of_lanes(Vector first, Vector second) {
    constexpr hn::RebindToUnsigned<decltype(halves)> bits;
    const auto places = hn::Iota(bits, 0);
    const auto order = hn::ShiftRight<1>(places) + (places & hn::Set(bits, 1)) * hn::Set(bits, lanes);
    const auto both = hn::BitCast(bits, hn::OrderedDemote2To(halves, first, second));
    return hn::BitCast(floats, hn::TableLookupLanes(both, hn::IndicesFromVec(bits, order)));
  }
  /// Each lane with the next, through the two.
  static HWY_INLINE Vector of_neighbours(Vector first, Vector second) {
    return hn::BitCast(floats, hn::OrderedDemote2To(halves, first, second));
  }

  static HWY_INLINE Vector zero() { return all(0); }
  static HWY_INLINE Vector multiply_add(Vector left, Vector right, Vector sum) {
#if HWY_NATIVE_DOT_BF16 && HWY_ARCH_X86
    // It has no use for a second sum.
    return hn::ReorderWidenMulAccumulate(floats, hn::BitCast(halves, left), hn::BitCast(halves, right), sum, sum);
#else
    return sum + hn::WidenMulPairwiseAdd(floats, hn::BitCast(halves, left), hn::BitCast(halves, right));
#endif
  }
  static HWY_INLINE Vector value(Vector sum, int /*row*/, std::ptrdiff_t /*column*/) { return sum; }
};

/// Its numbers must have been scaled to fit.
struct Int16Pairs {
  static constexpr hn::Repartition<std::int16_t, decltype(floats)> halves{};

  static HWY_INLINE Vector of_lanes(Vector first, Vector second) {
    const auto high = hn::BitCast(halves, hn::ShiftLeft<16>(hn::NearestInt(second)));
    return hn::BitCast(floats, hn::OddEven(high, hn::BitCast(halves, hn::NearestInt(first))));
  }
  static HWY_INLINE Vector of_neighbours(Vector first, Vector second) {
    return hn::BitCast(floats, hn::OrderedDemote2To(halves, hn::NearestInt(first), hn::NearestInt(second)));
  }

  static HWY_INLINE Integers zero() { return hn::Zero(integers); }
  static HWY_INLINE Integers multiply_add(Vector left, Vector right, Integers sum) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
    Integers unused = hn::Zero(integers);
    return hn::ReorderWidenMulAccumulate(integers, hn::BitCast(halves, left), hn::BitCast(halves, right), sum, unused);
#else
    const Integers products = hn::WidenMulPairwiseAdd(integers, hn::BitCast(halves, left), hn::BitCast(halves, right));
    return sum + products;
#endif
  }
  HWY_INLINE Vector value(Integers sum, int row, std::ptrdiff_t column) const {
    return hn::ConvertTo(floats, sum) * all(row_scales[row]) * load(column_scales + column);
  }

  const float* row_scales;
  const float* column_scales;
};

}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
