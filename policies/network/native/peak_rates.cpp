#include "policies/network/native/peak_rates.hpp"

#include "core/stopwatch.hpp"

#define HWY_TARGET_INCLUDE "policies/network/native/peak_rates.cpp"
#include <hwy/foreach_target.h>

#include "policies/network/native/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace palestra::native::HWY_NAMESPACE {
namespace {

/// Keeps the compiler from working a product out once, or from leaving a sum out.
HWY_INLINE void forget(auto& vector) {
#if HWY_ARCH_X86
  asm volatile("" : "+v"(vector.raw));
#else
  asm volatile("" : "+w"(vector.raw));
#endif
}

/// `step` takes a sum and gives the next, with `products` multiply-adds in each lane.
template <class Sum>
double rate_of(int products, const auto& step) {
  constexpr int chains = HWY_REGISTERS * 3 / 4;  // independent, so that none waits for its last step
  constexpr int rounds = 100'000;
  constexpr int trials = 30;
  double best = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const double began = thread_cpu_seconds();
    Vector factor = all(0);
    std::array<Sum, chains> sums;
    HWY_UNROLL(32)
    for (int i = 0; i < chains; ++i) sums[i] = hn::Zero(hn::DFromV<Sum>());
    for (int round = 0; round < rounds; ++round) {
      HWY_UNROLL(32)
      for (int i = 0; i < chains; ++i) {
        forget(factor);
        Sum sum = step(factor, sums[i]);
        forget(sum);
        sums[i] = sum;
      }
    }
    best = std::max(best, 2.0 * products * lanes * chains * rounds / (thread_cpu_seconds() - began));
  }
  return best;
}

void measure(std::map<std::string_view, double>& rates) {
  rates["float32"] =
      rate_of<Vector>(1, [](Vector factor, Vector sum) HWY_ATTR { return hn::MulAdd(factor, factor, sum); });
  rates["int16"] = rate_of<Integers>(
      2, [](Vector factor, Integers sum) HWY_ATTR { return Int16Pairs::multiply_add(factor, factor, sum); });
#if HWY_NATIVE_DOT_BF16
  rates["bf16"] = rate_of<Vector>(
      2, [](Vector factor, Vector sum) HWY_ATTR { return Bf16Pairs::multiply_add(factor, factor, sum); });
#endif
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  rates["int8"] = rate_of<Integers>(4, [](Vector factor, Integers sum) HWY_ATTR {
    const auto bytes = hn::BitCast(hn::Repartition<std::uint8_t, decltype(floats)>(), factor);
    const auto signed_bytes = hn::BitCast(hn::Repartition<std::int8_t, decltype(floats)>(), factor);
    return hn::SumOfMulQuadAccumulate(integers, bytes, signed_bytes, sum);
  });
#endif
}

}  // namespace
}  // namespace palestra::native::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace palestra::native {

HWY_EXPORT(measure);

std::map<std::string_view, double> peak_rates() {
  std::map<std::string_view, double> rates;
  HWY_DYNAMIC_DISPATCH(measure)(rates);
  return rates;
}

}  // namespace palestra::native
#endif
