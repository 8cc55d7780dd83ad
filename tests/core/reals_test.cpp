#include "core/reals.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <random>

#include <gtest/gtest.h>

namespace palestra {
namespace {

TEST(Reals, AreReadOnlyWholeFiniteAndInDecimal) {
  EXPECT_EQ(parse_real("0.35"), 0.35);
  EXPECT_EQ(parse_real("-.5"), -0.5);
  EXPECT_EQ(parse_real("25E+6"), 25e6);
  for (const char* text :
       {"", ".", "-", "+1", " 1", "1 ", "0,5", "1-2", "1.2.3", "1e", "0x10", "nan", "inf", "1e999"}) {
    EXPECT_EQ(parse_real(text), std::nullopt) << text;
  }
}

TEST(Reals, AreSpeltAsToCharsSpellsThem) {
  std::vector<double> numbers = {0, -0.0, 0.1, 1, 1e4, 1e5, 1e-3, 1e-4, 1e22, 1e23, 0.1 + 0.2, HUGE_VAL, -HUGE_VAL};
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  for (int draw = 0; draw < 2000; ++draw) {
    const auto digits = static_cast<double>(random() >> (draw % 64));
    numbers.push_back(digits / std::pow(10, draw % 41 - 10));
  }
  for (const double number : numbers) {
    std::array<char, 32> text{};
    EXPECT_EQ(spell_real(number), std::string(text.data(), std::to_chars(text.data(), &text.back(), number).ptr));
  }
}

TEST(Reals, IgnoreTheProgramsLocale) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global({std::locale::classic(), new Comma});
  EXPECT_EQ(parse_real("0.35"), 0.35);
  EXPECT_EQ(spell_real(0.35), "0.35");
  std::locale::global(before);
}

}  // namespace
}  // namespace palestra
