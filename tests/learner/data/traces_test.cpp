// From a worker's games to the rows that an action-value critic trains on.
#include "learner/data/traces.hpp"

#include "learner/rollout/trajectory_builder.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;

/// One match of four seats, whose rows hold their own number and one byte of standing.
class OneTrace : public ::testing::Test {
 protected:
  void decide(Seat seat, int deal, double earned, float ratio = 1, bool simultaneous = false) {
    Batch& rows = builder.batch();
    const std::size_t row = rows.size();
    rows.dense.add_row()[0] = ++decided;
    rows.sparse.end_row();
    rows.choice_masks.add_row()[0] = 1;
    rows.hidden.add_row()[0] = 100 + deal;
    rows.actions.emplace_back();
    rows.target_masks.end_row();
    builder.add(row, {0, seat, 0, earned, deal}, {.version = 0, .ratio = ratio, .simultaneous = simultaneous});
  }

  const Traces& packed() {
    ExperienceQueue queue(PpoOptions{});
    queue.add(builder.pack());
    batch = queue.cut(queue.totals().queued, 0);
    traces.gather(batch.samples, 0.5, 0.75);
    return traces;
  }

  const Encoding encoding{.dense = 1, .choices = 1, .standing = 1, .traced = true};
  TrajectoryBuilder builder{encoding, 1, {0, 1, 0, 1}};
  std::uint8_t decided = 0;
  TrainBatch batch;
  Traces traces{encoding};
};

TEST_F(OneTrace, RunsThroughEverySeatAndFromOneParcelIntoTheNext) {
  decide(0, 0, 0, 0.5F);
  decide(1, 0, -2, 0.25F);
  decide(3, 0, -2, 1, true);
  decide(0, 0, 3);
  const Traces& first = packed();
  EXPECT_THAT(first.trained, ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(first.rewards, ElementsAre(2, 0, -1, 0));
  EXPECT_THAT(first.discounts, ElementsAre(-0.5, 1, -0.5, 0));
  EXPECT_THAT(first.lambdas, ElementsAre(0.75, 1, 0.75, 1));
  EXPECT_THAT(first.importances, ElementsAre(1, 0.5, 0.125, 0));
  EXPECT_THAT(first.deal_rows, ElementsAre(4, 0, 0, 0));
  EXPECT_THAT(first.states.dense.items, ElementsAre(1, 100, 2, 100, 3, 100, 4, 100, 0, 100));

  decide(1, 1, -3);
  for (Seat seat = 0; seat < 4; ++seat) builder.end(0, seat, seat % 2 == 0 ? 1 : -1);
  const Traces& second = packed();
  EXPECT_THAT(second.trained, ElementsAre(1, 1));
  EXPECT_THAT(second.rewards, ElementsAre(0, 2));
  EXPECT_THAT(second.discounts, ElementsAre(-0.5, 0));
  EXPECT_THAT(second.importances, ElementsAre(0.25, 1))
      << "a seat's own exploration stays in, and a deal starts afresh";
  EXPECT_THAT(second.states.dense.items, ElementsAre(4, 100, 5, 101, 0, 101));
}

TEST_F(OneTrace, EndsOnTheNextRowWhereATileCutsIt) {
  for (std::size_t row = 0; row < Traces::tile + 2; ++row) decide(0, 0, 0);
  const Traces& cut = packed();
  EXPECT_THAT(std::span(cut.trained).last(4), ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(std::span(cut.decisions.dense.items).last(4), ElementsAre(128, 129, 129, 130));
}

TEST(Traces, EveryDecisionOfAWorkerIsTrainedOnOnce) {
  const TrainConfig config = config_of("truco", "ppo.critic = 'action'\nrollout = {games = 8, parcel = 200}");
  RolloutWorker rollout(config.play, 1);
  ExperienceQueue queue(config.ppo);
  double rewards = 0;
  for (int parcels = 0; parcels < 10; ++parcels) {
    Parcel parcel = rollout.collect(setup_of(config));
    parcel.check(*config.play.ruleset, config.play.encoding);
    queue.add(std::move(parcel));
  }
  const TrainBatch batch = queue.cut(queue.totals().queued, 0);
  for (const Sample& sample : batch.samples) rewards += std::abs(sample.parcel->rewards[sample.row]);
  EXPECT_EQ(rewards, queue.totals().results.matches[0]);
  EXPECT_GT(rewards, 20);
}

}  // namespace
}  // namespace palestra::test
