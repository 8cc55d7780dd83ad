#include "actors/bottleneck.hpp"

#include <gmock/gmock.h>

#include "core/text.hpp"
#include "learner/run/progress.hpp"

namespace palestra::test {
namespace {

using namespace std::chrono_literals;
using ::testing::MatchesRegex;

constexpr Capacity laptop{.cpus = 8, .learner_threads = 8, .local_workers = 2};
constexpr Capacity learner_alone{.cpus = 8, .learner_threads = 8};

std::string said(const Load& load, const Capacity& capacity) {
  const auto [side, remedy] = Bottleneck::of(load, capacity);
  return concat(side, "; ", remedy);
}

TEST(Bottleneck, ASideIsToldToGrowOnlyWhileItsMachineHasCpusToSpare) {
  EXPECT_EQ(said({0.3, 0.95, 4}, laptop), "workers; raise --workers");
  EXPECT_THAT(said({0.3, 0.95, 7.5}, laptop), MatchesRegex("workers; the CPUs are full.*"));
  EXPECT_EQ(said({0.95, 0.3, 2}, {.cpus = 8, .learner_threads = 1, .local_workers = 2}), "learner; raise ppo.threads");
  EXPECT_THAT(said({0.95, 0.3, 7.5}, laptop), MatchesRegex("learner; the CPUs are full.*"));
  EXPECT_THAT(said({0.95, 0.3, 4}, laptop), MatchesRegex("learner; raise ppo.minibatch.*GPU"));
}

TEST(Bottleneck, TheBusierOfTwoBusySidesSetsThePace) {
  EXPECT_EQ(Bottleneck::of({0.75, 0.99, 4}, laptop).side, "workers");
  EXPECT_EQ(Bottleneck::of({0.99, 0.75, 4}, laptop).side, "learner");
}

TEST(Bottleneck, OnlyARunWithRemoteWorkersHasANetworkToBlame) {
  EXPECT_EQ(said({0.3, 0.95, 2, true}, learner_alone), "workers; add remote workers");
  EXPECT_EQ(Bottleneck::of({0.2, 0.2, 2, true}, learner_alone).side, "network");
  EXPECT_EQ(Bottleneck::of({0.5, 0.5, 2, true}, learner_alone).side, "neither side");
  EXPECT_EQ(Bottleneck::of({0.2, 0.2, 2}, laptop).side, "neither side");
}

/// Makes an update a second, in which the learner and each of four workers are busy for so long.
void train(BottleneckMeter& meter, Status& status, int seconds, double learner, double worker) {
  status.traffic.workers = 4;
  for (int second = 0; second < seconds; ++second) {
    ++status.report.version;
    status.report.elapsed += 1s;
    status.report.busy += Seconds(learner);
    status.traffic.played_seconds += 4 * worker;
    meter.take(status);
  }
}

TEST(BottleneckMeter, FollowsTheLastSecondsAndLeavesOutTheWaitForWorkers) {
  BottleneckMeter meter([] { return 0.0; });
  const auto side = [&] { return meter.verdict().value_or(Bottleneck{}).side; };
  Status status{.report = {.elapsed = 10min}, .capacity = laptop};
  train(meter, status, 1, 0.9, 0.5);
  EXPECT_EQ(side(), "");
  train(meter, status, 3, 0.9, 0.5);
  EXPECT_EQ(side(), "learner");
  train(meter, status, 100, 0.9, 0.5);
  train(meter, status, 16, 0.2, 0.9);
  EXPECT_EQ(side(), "workers");
}

TEST(BottleneckMeter, SaysNothingOfASerialRun) {
  BottleneckMeter meter([] { return 0.0; });
  Status status;
  train(meter, status, 30, 0.9, 0.1);
  EXPECT_FALSE(meter.verdict());
}

TEST(TimeLeft, LeavesOutTheWaitForWorkersAndEndsAtTheNearerLimit) {
  EXPECT_EQ(Progress({.decisions = 2500}, 500, 1h).time_left(1000, 610s, 10s), 30s);
  EXPECT_EQ(Progress({.decisions = 2500, .time = 620s}, 500, 1h).time_left(1000, 610s, 10s), 10s);
  EXPECT_EQ(Progress({.decisions = 2500}, 500, 1h).time_left(2600, 610s, 10s), 0s);
}

}  // namespace
}  // namespace palestra::test
