#include "learner/league/meta_game.hpp"

#include <numeric>

#include <gmock/gmock.h>

#include "engine/random.hpp"
#include "learner/evaluation/statistics.hpp"
#include "learner/league/ratings.hpp"

namespace palestra {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pointwise;

TEST(NashMixture, WeighsEachOfACycleByTheMarginBetweenTheOtherTwo) {
  // 0 beats 1 by 0.1, 1 beats 2 by 0.2, and 2 beats 0 by 0.3. The fourth loses to all.
  const PairTable<double> rates = {
      {0.5, 0.6, 0.2, 0.9}, {0.4, 0.5, 0.7, 0.9}, {0.8, 0.3, 0.5, 0.9}, {0.1, 0.1, 0.1, 0.5}};
  EXPECT_THAT(nash_mixture(rates), Pointwise(DoubleNear(1e-9), {2.0 / 6, 3.0 / 6, 1.0 / 6, 0.0}));
}

TEST(NashMixture, WinsAtLeastHalfAgainstEveryPlayerOfAnyTable) {
  Random random(5);
  for (std::size_t size = 2; size < 60; ++size) {
    PairTable<double> rates(size, std::vector(size, 0.5));
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < row; ++column) {
        rates[row][column] = static_cast<double>(random.next() % 5) / 4;  // with many ties
        rates[column][row] = 1 - rates[row][column];
      }
    }
    const auto mixture = nash_mixture(rates);
    EXPECT_NEAR(std::reduce(mixture.begin(), mixture.end()), 1, 1e-9);
    for (const auto& rival : rates)
      EXPECT_LE(std::inner_product(rival.begin(), rival.end(), mixture.begin(), 0.0), 0.5 + 1e-7);
  }
}

TEST(Cycles, AreFoundOnceEachAndTheShortestFirst) {
  PairTable<bool> beats(7, std::vector(7, false));
  for (const auto& [winner, loser] : {std::pair(0, 1), {1, 2}, {2, 3}, {0, 4}, {4, 5}, {5, 6}})
    beats[winner][loser] = true;
  EXPECT_THAT(cycles_in(beats), IsEmpty());
  beats[3][0] = beats[6][4] = true;
  EXPECT_THAT(cycles_in(beats), ElementsAre(ElementsAre(4, 5, 6), ElementsAre(0, 1, 2, 3)));
}

TEST(Ratings, TheMarginOfADifferenceIsTheSameWhoeverIsTheAnchor) {
  Payoffs payoffs;
  payoffs.add("a", "b", {99, 49.5});
  payoffs.add("b", "c", {399, 199.5});
  // With the added draw, b and c have 400 even games: a standard error of 0.1 in log odds.
  for (const char* anchor : {"a", "b", "c"})
    EXPECT_NEAR(Ratings(payoffs, anchor).margin_of({{"b", 1}, {"c", -1}}), 1.96 * 0.1 * 173.72, 0.05);
}

TEST(Estimate, HasTheIntervalsOfTheTablesOfStudentAndWelch) {
  EXPECT_NEAR(t95(1), 12.706, 1e-3);
  const auto three = Estimate::of(std::array{1.0, 2.0, 3.0});
  EXPECT_NEAR(three.margin().value(), 4.303 / std::sqrt(3), 1e-3);
  EXPECT_NEAR(three.margin_against(Estimate::of(std::array{5.0, 6.0, 7.0})).value(), 2.776 * std::sqrt(2.0 / 3), 1e-3);
  EXPECT_FALSE(Estimate::of(std::array{1.0}).margin());
  EXPECT_FALSE(three.margin_against(Estimate::of(std::array{1.0})));
}

}  // namespace
}  // namespace palestra
