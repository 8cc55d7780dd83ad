// From games to batches: rollouts, advantages and the intake.
#include <cmath>
#include <set>

#include "learner/data/advantages.hpp"
#include "learner/data/experience_queue.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

Seat seat_of(const Parcel& parcel, std::size_t row) { return parcel.decisions.dense[parcel.place(row)][0]; }
int round_of(const Parcel& parcel, std::size_t row) { return parcel.decisions.dense[parcel.place(row)][1]; }

Opponent passer(double share) { return {{.name = "passer", .bot = "passer"}, OpponentKind::fixed, share}; }

TEST(RolloutWorker, ARewardReachesTheDecisionThatEarnedItForEverySeat) {
  const TrainConfig config = config_of("darts");
  RolloutWorker rollout(config.play, 1);
  std::set<Seat> rewarded;
  for (int version = 0; version < 5; ++version) {
    const Parcel& parcel = rollout.collect(setup_of(config, version));
    parcel.check(*config.play.ruleset, config.play.encoding);
    for (std::size_t row = 0; row < parcel.size(); ++row) {
      const Action action = parcel.decisions.actions[parcel.place(row)];
      const bool hit =
          action.choice == darts::throw_choice && action.target == parcel.decisions.sparse[parcel.place(row)][0].index;
      ASSERT_EQ(parcel.rewards[row], hit ? 1 : 0);
      if (hit) rewarded.insert(seat_of(parcel, row));
    }
  }
  EXPECT_EQ(rewarded.size(), darts::seats);
}

TEST(RolloutWorker, ASegmentFollowsOneSeatThroughGameTime) {
  const Parcel parcel = parcel_of(config_of("darts"));
  std::size_t row = 0;
  std::set<std::uint32_t> gaps;
  for (const Segment& segment : parcel.segments) {
    for (const std::size_t last = row + segment.length - 1; row < last; ++row) {
      ASSERT_EQ(seat_of(parcel, row), seat_of(parcel, row + 1));
      ASSERT_EQ(parcel.steps[row], darts::steps_per_round * (round_of(parcel, row + 1) - round_of(parcel, row)));
      gaps.insert(parcel.steps[row]);
    }
    if (round_of(parcel, row++) == darts::rounds - 1) {
      ASSERT_EQ(segment.next_value, 0);
    }
  }
  EXPECT_GE(gaps.size(), 3);
}

TEST(RolloutWorker, AnOpenDecisionComesInTheNextParcelWithItsOwnVersionAndValue) {
  const TrainConfig config = config_of("truco");
  RolloutWorker rollout(config.play, 1);
  std::multiset<float> promised;
  for (const Segment& segment : rollout.collect(setup_of(config, 7)).segments) {
    if (segment.next_value != 0) promised.insert(segment.next_value);
  }
  const Parcel& next = rollout.collect(setup_of(config, 8));
  std::multiset<float> carried;
  for (std::size_t row = 0; const Segment& segment : next.segments) {
    if (segment.version == 7) {
      EXPECT_EQ(segment.length, 1);
      carried.insert(next.values[row]);
    }
    row += segment.length;
  }
  EXPECT_GT(promised.size(), 30);
  EXPECT_TRUE(std::ranges::includes(carried, promised));
}

TEST(RolloutWorker, OnlyLearningSeatsAreTrainedOnAndOpponentsGetTheirShare) {
  const TrainConfig config = config_of("darts", "rollout.parcel = 30_000");
  const Parcel parcel = RolloutWorker(config.play, 1).collect(setup_of(config, 0, {passer(0.25)}));
  const double alone = parcel.results.matches[static_cast<int>(OpponentKind::self)];
  const double against = parcel.results.matches[static_cast<int>(OpponentKind::fixed)];
  EXPECT_NEAR(against / (alone + against), 0.25, 0.03);
  EXPECT_EQ(parcel.results.seats, 4 * alone + 2 * against);
  // A seat is due in a round with probability 1/4 + 3/4 × 1/2.
  EXPECT_NEAR(static_cast<double>(parcel.size()) / parcel.results.seats, darts::rounds * 0.625, 0.1);
}

TEST(RolloutWorker, AnOpponentStaysForTheWholeMatchThoughTheLineupChanges) {
  const TrainConfig config = config_of("darts", "rollout = {games = 1, parcel = 1}");
  RolloutWorker rollout(config.play, 1);
  Results results;
  for (int parcel = 0; parcel < 3000; ++parcel) {
    const Parcel& last = rollout.collect(setup_of(config, 0, parcel % 2 == 0 ? OpponentMix{passer(1)} : OpponentMix{}));
    // `passer` scores nothing, so it can win only if the learner takes over its seats.
    const auto fixed = static_cast<int>(OpponentKind::fixed);
    ASSERT_GE(last.results.points[fixed], last.results.matches[fixed] / 2);
    results += last.results;
  }
  EXPECT_GT(results.matches[static_cast<int>(OpponentKind::fixed)], 100);
}

TEST(Advantages, MatchTheSumThatDefinesThem) {
  constexpr double gamma = 0.9;
  constexpr double lambda = 0.7;
  const Parcel parcel = parcel_of(config_of("darts"));
  const std::vector<float> advantages = estimate_advantages(parcel, gamma, lambda);
  std::size_t begin = 0;
  for (const Segment& segment : parcel.segments) {
    const std::size_t end = begin + segment.length;
    // The λ-weighted mean of the n-step returns, less the value.
    for (std::size_t row = begin; row < end; ++row) {
      double rewards = 0;
      double time = 0;
      double lambda_return = 0;
      for (std::size_t last = row; last < end; ++last) {
        rewards += std::pow(gamma, time) * parcel.rewards[last];
        time += parcel.steps[last];
        const bool longest = last + 1 == end;
        const double n_step =
            rewards + std::pow(gamma, time) * (longest ? segment.next_value : parcel.values[last + 1]);
        lambda_return += (longest ? 1 : 1 - lambda) * std::pow(lambda, last - row) * n_step;
      }
      ASSERT_NEAR(advantages[row], lambda_return - parcel.values[row], 1e-5);
    }
    begin = end;
  }
}

TEST(Advantages, RunOnAcrossAChangeOfWeights) {
  const TrainConfig config = config_of("truco");
  const auto second_parcel = [&](std::int64_t version) {
    RolloutWorker rollout(config.play, 1);
    RolloutSetup setup = setup_of(config, 7);
    rollout.collect(setup);
    setup.weights = std::make_shared<const Weights>(Weights{version, setup.weights->values});
    return rollout.collect(setup);
  };
  const Parcel unchanged = second_parcel(7);
  const Parcel changed = second_parcel(8);
  ASSERT_GT(changed.segments.size(), unchanged.segments.size());
  EXPECT_EQ(estimate_advantages(changed, 1, 0.9), estimate_advantages(unchanged, 1, 0.9));
}

TEST(ExperienceQueue, EveryDecisionIsBatchedOnceDroppedOrStillQueued) {
  const TrainConfig config = config_of("darts", "ppo = {update = 700, max_lag = 2}");
  const Parcel stale = parcel_of(config, 7);
  ExperienceQueue queue(config.ppo);
  queue.add(stale);
  queue.add(parcel_of(config, 8));
  EXPECT_FALSE(queue.take(10));
  EXPECT_EQ(queue.totals().dropped, stale.size());
  queue.add(parcel_of(config, 10));
  queue.add(parcel_of(config, 10));

  const std::array batches = {queue.take(10).value(), queue.take(10).value()};
  std::set<std::pair<const Parcel*, std::uint32_t>> distinct;
  for (const TrainBatch& batch : batches) {
    for (const Sample& sample : batch.samples) distinct.emplace(sample.parcel, sample.row);
  }
  EXPECT_EQ(distinct.size(), 1400);
  EXPECT_DOUBLE_EQ(batches[0].lag, 2.0 * static_cast<double>(batches[0].parcels[0]->size()) / 700);
  EXPECT_EQ(batches[1].lag, 0);
  EXPECT_EQ(queue.totals().received, 1400 + queue.totals().dropped + queue.totals().queued);
}

TEST(ExperienceQueue, AFloodPushesTheOldestOutAndIsCounted) {
  const TrainConfig config = config_of("darts", "ppo = {update = 700, max_lag = 2}");
  const Parcel parcel = parcel_of(config);
  ExperienceQueue queue(config.ppo);
  for (int count = 0; count < 50; ++count) queue.add(parcel);
  EXPECT_LE(queue.totals().queued, 2100 + parcel.size());
  queue.close();
  EXPECT_EQ(queue.totals().dropped, 50 * parcel.size());
}

}  // namespace
}  // namespace palestra::test
