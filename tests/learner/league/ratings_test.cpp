#include "learner/league/ratings.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "engine/random.hpp"

namespace palestra::test {
namespace {

TEST(Payoffs, AddUpFromEitherSideAndForgetAPlayer) {
  Payoffs payoffs;
  payoffs.add("b", "a", {10, 7});
  payoffs.add("a", "b", {10, 4});
  payoffs.add("a", "c", {2, 2});
  EXPECT_EQ(payoffs.of("b", "a"), (Score{20, 13}));
  EXPECT_EQ(payoffs.of("a", "b"), (Score{20, 7}));
  EXPECT_EQ(payoffs.results_of("b"), (std::map<std::string, Score>{{"a", {20, 13}}}));
  EXPECT_EQ(payoffs.results_of("a"), (std::map<std::string, Score>{{"b", {20, 7}}, {"c", {2, 2}}}));
  payoffs.forget("b");
  EXPECT_EQ(payoffs.of("a", "b"), Score{});
  EXPECT_EQ(payoffs.of("c", "a"), (Score{2, 0}));
}

TEST(Payoffs, AreTheSameWhateverCameAndWentAndInWhateverOrder) {
  Payoffs direct;
  direct.add("b", "d", {4, 1});
  direct.add("d", "f", {6, 6});
  Payoffs roundabout;
  roundabout.add("f", "d", {6, 0});
  roundabout.add("c", "a", {2, 1});
  roundabout.add("d", "b", {4, 3});
  roundabout.add("e", "c", {2, 1});
  roundabout.add("c", "f", {2, 1});
  roundabout.forget("c");
  roundabout.forget("nobody");
  EXPECT_EQ(roundabout, direct);
  EXPECT_FALSE(roundabout.has("a")) << "its only results have gone";
}

TEST(Ratings, AlongAChainTheOddsMultiplyAndTheVariancesAdd) {
  Payoffs payoffs;
  payoffs.add("good", "anchor", {999, 749.5});  // 3 to 1, with the drawn game
  payoffs.add("better", "good", {999, 749.5});
  const Ratings ratings(payoffs, "anchor");
  const double step = 400 * std::log10(3);
  const double margin = 1.96 * 400 / std::numbers::ln10 / std::sqrt(1000 * 0.75 * 0.25);
  EXPECT_EQ(ratings.elo("anchor"), 0);
  EXPECT_EQ(ratings.margin("anchor"), 0);
  EXPECT_NEAR(ratings.elo("good"), step, 0.01);
  EXPECT_NEAR(ratings.elo("better"), 2 * step, 0.01);
  EXPECT_NEAR(ratings.margin("good"), margin, 0.01);
  EXPECT_NEAR(ratings.margin("better"), std::sqrt(2) * margin, 0.01);
  EXPECT_NEAR(expected_win_rate(ratings.elo("better")), 0.9, 1e-4);
}

TEST(Ratings, AreFiniteForAPlayerWhoNeverLosesAndVagueWithNoLinkToTheAnchor) {
  Payoffs payoffs;
  payoffs.add("perfect", "anchor", {100'000, 100'000});
  payoffs.add("far", "away", {100, 60});
  const Ratings ratings(payoffs, "anchor");
  EXPECT_NEAR(ratings.elo("perfect"), 400 * std::log10(200'001), 1);
  EXPECT_GT(ratings.margin("far"), 10'000);
  EXPECT_FALSE(ratings.has("nobody"));
}

TEST(Ratings, TheirIntervalsHoldTheTruthNineteenTimesInTwenty) {
  constexpr int players = 6;
  constexpr int leagues = 400;
  const auto truth = [](int player) { return 60.0 * player; };
  Random random(1);
  int held = 0;
  for (int league = 0; league < leagues; ++league) {
    Payoffs payoffs;
    for (int player = 1; player < players; ++player) {
      for (const int rival : {player - 1, random.below(player)}) {
        Score score{200, 0};
        const double chance = 1 / (1 + std::pow(10, (truth(rival) - truth(player)) / 400));
        for (int game = 0; game < 200; ++game) score.points += random.chance(chance) ? 1 : 0;
        payoffs.add(std::to_string(player), std::to_string(rival), score);
      }
    }
    const Ratings ratings(payoffs, "0");
    held += std::abs(ratings.elo("5") - truth(5)) < ratings.margin("5") ? 1 : 0;
  }
  EXPECT_NEAR(held, 0.95 * leagues, 12);
}

}  // namespace
}  // namespace palestra::test
