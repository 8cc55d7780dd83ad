#include "policies/network/native/gru.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/gru.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"
// Only after the above has chosen the instruction set.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

HWY_INLINE Vector sigmoid(Vector values) {
  constexpr float saturated = 80;  // keeps the power finite
  return all(1) / (all(1) + hn::Exp(floats, hn::Min(hn::Neg(values), all(saturated))));
}

void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states) {
  const int size = states.columns();
  for (int row = 0; row < states.rows(); ++row) {
    for (int i = 0; i < size; i += lanes) {
      // A gate starts at any column. A matrix has room after its last row, for a vector that runs past it.
      const auto gate = [&](const Matrix& of, std::ptrdiff_t number)
                            HWY_ATTR { return hn::LoadU(floats, of.start(row) + number * size + i); };
      const Vector reset = sigmoid(gate(from_inputs, 0) + gate(from_states, 0));
      const Vector update = sigmoid(gate(from_inputs, 1) + gate(from_states, 1));
      const Vector candidate =
          all(2) * sigmoid(all(2) * hn::MulAdd(reset, gate(from_states, 2), gate(from_inputs, 2))) - all(1);
      const Vector next = hn::MulAdd(update, load(states.start(row) + i) - candidate, candidate);
      store(hn::IfThenElseZero(hn::FirstN(floats, size - i), next), states.start(row) + i);
    }
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(gru);

void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states) {
  HWY_DYNAMIC_DISPATCH(gru)(from_inputs, from_states, states);
}

}  // namespace palestra::native
#endif
