#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace palestra::test {

/// Runs a check with each instruction set that this processor has.
void with_each_instruction_set(const auto& check) {
  const std::int64_t supported = hwy::SupportedTargets();
  for (const std::int64_t set : {HWY_AVX3_SPR, HWY_AVX3_ZEN4, HWY_AVX3_DL, HWY_AVX3, HWY_AVX2, HWY_STATIC_TARGET}) {
    if ((supported & set) == 0) continue;
    SCOPED_TRACE(hwy::TargetName(set));
    hwy::SetSupportedTargetsForTest(supported & -set);  // and the lesser ones, for code that has no such form
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace palestra::test
