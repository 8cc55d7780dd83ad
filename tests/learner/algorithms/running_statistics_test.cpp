#include "learner/algorithms/running_statistics.hpp"

#include <cmath>
#include <numeric>

#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;

TEST(RunningStatistics, AreThoseOfAllTheBatchesAndLeaveFlagsAndAbsentInputsOut) {
  const TrainConfig config = config_of("steering");
  const Graph& graph = config.play.graph;
  RunningStatistics running(graph, initial_weights(graph, config.play.encoding, 1));
  RolloutWorker rollout(config.play, 1);
  ExperienceQueue queue(config.ppo);
  std::vector<double> seen;
  for (int update = 0; update < 3; ++update) {
    while (queue.shortfall() > 0) queue.add(rollout.collect(setup_of(config)));
    const TrainBatch batch = queue.take(0).value();
    running.add(batch, update);
    for (const auto& [parcel, row, advantage] : batch.samples) {
      if (const float real = parcel->decisions.reals[parcel->place(row)][0]; !std::isnan(real)) seen.push_back(real);
    }
  }
  const auto count = static_cast<double>(seen.size());
  const double mean = std::reduce(seen.begin(), seen.end()) / count;
  const double mean_square = std::inner_product(seen.begin(), seen.end(), seen.begin(), 0.0) / count;

  const Normalization<const float> statistics(running.values(), graph.encoder.reals, true);
  EXPECT_NEAR(count, 1.5 * config.ppo.update, 50);
  EXPECT_EQ(statistics.counts[0], count);
  EXPECT_NEAR(statistics.means[0], mean, 1e-3);
  EXPECT_NEAR(statistics.deviations[0], std::sqrt(mean_square - mean * mean), 1e-3);
  EXPECT_THAT(statistics.active, ElementsAre(1, 1, 0, 1, 1, 0, 1));
  EXPECT_GT(statistics.value_scale[0], 2);  // its returns are multiples of 10
}

}  // namespace
}  // namespace palestra::test
