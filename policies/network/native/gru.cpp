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

/// Of some columns of one row.
struct Gates {
  HWY_INLINE Gates(const float* from_inputs, const float* from_states, std::ptrdiff_t size) {
    // A gate starts at any column. A matrix has room after its last row, for a vector that runs past it.
    const auto gate = [&](const float* of, std::ptrdiff_t number)
                          HWY_ATTR { return hn::LoadU(floats, of + number * size); };
    reset = sigmoid(gate(from_inputs, 0) + gate(from_states, 0));
    update = sigmoid(gate(from_inputs, 1) + gate(from_states, 1));
    recalled = gate(from_states, 2);
    candidate = all(2) * sigmoid(all(2) * hn::MulAdd(reset, recalled, gate(from_inputs, 2))) - all(1);
  }

  Vector reset;
  Vector update;
  Vector recalled;  ///< The state's part of the candidate, before the reset.
  Vector candidate;
};

void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states) {
  const int size = states.columns();
  for (int row = 0; row < states.rows(); ++row) {
    for (int i = 0; i < size; i += lanes) {
      const Gates gates(from_inputs.start(row) + i, from_states.start(row) + i, size);
      const Vector next = hn::MulAdd(gates.update, load(states.start(row) + i) - gates.candidate, gates.candidate);
      store(unpadded(next, size - i), states.start(row) + i);
    }
  }
}

void gru_backward(Matrix& from_inputs, Matrix& from_states, const Matrix& before, Matrix& grad_states) {
  const int size = before.columns();
  for (int row = 0; row < before.rows(); ++row) {
    for (int i = 0; i < size; i += lanes) {
      const auto [reset, update, recalled, candidate] =
          Gates(from_inputs.start(row) + i, from_states.start(row) + i, size);
      const Vector gradient = load(grad_states.start(row) + i);
      const Vector let_in = gradient * (all(1) - update);
      const Vector of_candidate = let_in * (all(1) - candidate * candidate);
      const Vector of_update = let_in * update * (load(before.start(row) + i) - candidate);
      const Vector of_reset = of_candidate * recalled * reset * (all(1) - reset);
      const auto put = [&](Vector values, Matrix& to, std::ptrdiff_t number)
                           HWY_ATTR { hn::StoreN(values, floats, to.start(row) + number * size + i, size - i); };
      for (Matrix* product : {&from_inputs, &from_states}) {
        put(of_reset, *product, 0);
        put(of_update, *product, 1);
      }
      put(of_candidate, from_inputs, 2);
      put(of_candidate * reset, from_states, 2);
      put(gradient * update, grad_states, 0);
    }
  }
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(gru);
HWY_EXPORT(gru_backward);

void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states) {
  HWY_DYNAMIC_DISPATCH(gru)(from_inputs, from_states, states);
}

void gru_backward(Matrix& from_inputs, Matrix& from_states, const Matrix& before, Matrix& grad_states) {
  HWY_DYNAMIC_DISPATCH(gru_backward)(from_inputs, from_states, before, grad_states);
}

}  // namespace palestra::native
#endif
