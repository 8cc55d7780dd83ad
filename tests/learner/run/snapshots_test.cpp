#include "learner/run/snapshots.hpp"

#include <gmock/gmock.h>

namespace palestra {
namespace {

TEST(Snapshots, AreFewAndLeaveNoMomentOfARunFarFromOne) {
  for (const std::int64_t updates : {100, 625, 19'000, 333'333}) {
    constexpr std::int64_t update = 32'768;
    const std::int64_t length = updates * update;
    std::vector<std::int64_t> kept = {0};
    for (std::int64_t after = update; after <= length; after += update) {
      const double progress = static_cast<double>(after) / static_cast<double>(length);
      if (Snapshots::is_due(after - update, after, progress) || after == length) kept.push_back(after);
    }
    EXPECT_LE(kept.size(), 40);
    for (std::size_t i = 1; i < kept.size(); ++i) EXPECT_LE(kept[i] - kept[i - 1], length / 5 + update);
    for (const std::int64_t round : {1'000'000, 2'000'000, 500'000}) {
      EXPECT_THAT(kept, ::testing::Contains((round + update - 1) / update * update));
    }
  }
}

}  // namespace
}  // namespace palestra
