#include "policies/sampling.hpp"

#include <array>
#include <cmath>

#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

using Logits = std::array<float, 4>;
constexpr std::array<std::uint8_t, 4> mask = {0, 1, 1, 0};

TEST(Sampling, DrawsFollowTheSoftmaxOfTheLegalLogits) {
  Random random(1);
  std::array<int, 4> counts{};
  for (int i = 0; i < 40'000; ++i) {
    Logits logits = {9, std::log(1.0F), std::log(3.0F), 9};
    const Draw draw = sample_masked(logits, mask, random);
    ++counts[draw.index];
    ASSERT_NEAR(std::exp(draw.log_probability), draw.index == 1 ? 0.25 : 0.75, 1e-6);
  }
  EXPECT_EQ(counts[0] + counts[3], 0);
  EXPECT_NEAR(counts[1], 10'000, 300);
}

TEST(Sampling, ExtremeLogitsStayFinite) {
  Random random(1);
  Logits logits = {3e38F, -3e38F, 1e30F, NAN};
  const Draw draw = sample_masked(logits, mask, random);
  EXPECT_EQ(draw.index, 2);
  EXPECT_EQ(draw.log_probability, 0);
}

TEST(Sampling, ALegalLogitThatIsNotFiniteIsAnError) {
  Random random(1);
  for (const float broken : {NAN, INFINITY}) {
    Logits logits = {0, broken, 0, 0};
    EXPECT_THAT(error_of([&] { sample_masked(logits, mask, random); }), HasSubstr("finite"));
  }
}

}  // namespace
}  // namespace palestra::test
