#include "policies/network/native/adam.hpp"

#include <cmath>
#include <numeric>

#define HWY_TARGET_INCLUDE "policies/network/native/adam.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// Calls `work` with the tag and place of each whole vector, and then of each value left.
HWY_INLINE void sweep(std::size_t size, const auto& work) {
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) work(floats, i);
  for (; i < size; ++i) work(hn::CappedTag<float, 1>(), i);
}

void adam(const AdamStep step, std::span<const float> gradients, std::span<float> first_moments,
          std::span<float> second_moments, std::span<float> weights) {
  sweep(weights.size(), [=](auto tag, std::size_t i) HWY_ATTR {
    // No fused multiply-add, here or by the compiler: SSE2 has none, and ranks on any processors must round alike.
    const auto gradient = hn::LoadU(tag, &gradients[i]) * hn::Set(tag, step.gradient_scale);
    auto first = hn::LoadU(tag, &first_moments[i]);
    auto second = hn::LoadU(tag, &second_moments[i]);
    first = first + hn::Set(tag, step.first_share) * (gradient - first);
    second = second + hn::Set(tag, step.second_share) * (gradient * gradient - second);
    const auto change = hn::Set(tag, step.rate) * first / (hn::Sqrt(second) + hn::Set(tag, step.epsilon));
    hn::StoreU(first, tag, &first_moments[i]);
    hn::StoreU(second, tag, &second_moments[i]);
    hn::StoreU(hn::LoadU(tag, &weights[i]) - change, tag, &weights[i]);
  });
}

/// It has the same sums in the same order at any width of vector, and so on every rank.
double norm(std::span<const float> values) {
  constexpr std::ptrdiff_t count = std::ptrdiff_t{4} * Matrix::line;
  std::array<Vector, count / lanes> sums;
  sums.fill(all(0));
  for (; std::ssize(values) >= count; values = values.subspan(count)) {
    for (int i = 0; i < std::ssize(sums); ++i) {
      const Vector some = hn::LoadU(floats, values.data() + i * lanes);
      sums[i] += some * some;
    }
  }
  HWY_ALIGN std::array<float, count> squares;
  for (int i = 0; i < std::ssize(sums); ++i) store(sums[i], squares.data() + i * lanes);
  for (const float value : values) squares[0] += value * value;
  return std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0));
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(adam);
HWY_EXPORT(norm);

void adam(const AdamStep& step, std::span<const float> gradients, std::span<float> first_moments,
          std::span<float> second_moments, std::span<float> weights) {
  HWY_DYNAMIC_DISPATCH(adam)(step, gradients, first_moments, second_moments, weights);
}

double norm(std::span<const float> values) { return HWY_DYNAMIC_DISPATCH(norm)(values); }

}  // namespace palestra::native
#endif
