// What each file of vector code starts with. Highway compiles such a file once for each instruction set, and picks
// among them when the program runs. This header is read again each time, so its guard flips.
#if defined(PALESTRA_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef PALESTRA_VECTORS
#undef PALESTRA_VECTORS
#else
#define PALESTRA_VECTORS
#endif

#include <hwy/highway.h>

#include "policies/network/native/matrix.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<float, Matrix::line> floats;
using Vector = hn::Vec<decltype(floats)>;
inline constexpr std::ptrdiff_t lanes = hn::MaxLanes(floats);
/// Enough to hide the latency of a multiply-add.
inline constexpr int sums_in_flight = 8;

HWY_INLINE Vector all(float value) { return hn::Set(floats, value); }
HWY_INLINE Vector load(const float* aligned) { return hn::Load(floats, aligned); }
HWY_INLINE void store(Vector values, float* aligned) { hn::Store(values, floats, aligned); }
HWY_INLINE float total(Vector values) { return hn::ReduceSum(floats, values); }
/// Unlike a maximum, this lets NaN through, so that a diverging run is noticed.
HWY_INLINE Vector rectified(Vector values) { return hn::IfThenZeroElse(values < all(0), values); }
/// Zero in the padding, for a vector that starts this many columns before it.
HWY_INLINE Vector unpadded(Vector values, int columns_left) {
  return hn::IfThenElseZero(hn::FirstN(floats, std::max(0, columns_left)), values);
}

}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
