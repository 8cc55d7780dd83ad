#include "engine/host/sleep_share.hpp"

#include <gtest/gtest.h>

namespace palestra::host {
namespace {

void add_steps(SleepShare& share, int steps, int awake, int asleep) {
  for (int step = 0; step < steps; ++step) {
    for (int sample = 0; sample < awake + asleep; ++sample) share.add_sample(sample >= awake);
    share.end_step();
  }
}

TEST(SleepShare, AHangGivesNoEstimateAndASinglePauseDoesNotCount) {
  SleepShare share;
  add_steps(share, 1, 0, 800);
  EXPECT_EQ(share.estimate(), std::nullopt);
  add_steps(share, 40, 1, 0);
  EXPECT_EQ(share.estimate(), 0.0);
}

TEST(SleepShare, SleepsThatRecurCountHoweverLongTheyAre) {
  for (const int length : {1, 400}) {
    SleepShare share;
    add_steps(share, 50, length, 3 * length);
    EXPECT_NEAR(share.estimate().value_or(0), 0.75, 0.01);
  }
}

}  // namespace
}  // namespace palestra::host
