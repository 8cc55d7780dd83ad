// A run with its league: exploiters' turns, ratings across a restart, and the playoff.
#include "core/error.hpp"
#include "learner/run/run.hpp"
#include "policies/network/compute.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

class LeagueRun : public ::testing::Test {
 public:
  LeagueRun() { compute_with_threads(1); }  // the same bits come only of one thread

  /// Each batch follows from the run's version alone.
  void train(palestra::Run& run, const TrainConfig& config, int updates) {
    for (int update = 0; update < updates; ++update) {
      if (const auto job = run.rating_job()) run.rate(evaluate(*job, config.play, {}).value());
      ExperienceQueue queue(config.ppo);
      RolloutWorker rollout(config.play, run.report().version);
      while (queue.shortfall() > 0) queue.add(rollout.collect(run.setup()));
      run.train(queue.take(run.report().version).value());
    }
    run.save();
  }

  Checkpoint train(const RunFolder& into, const TrainConfig& config, int updates) {
    palestra::Run run(config, into);
    train(run, config, updates);
    return into.newest_checkpoint().value();
  }

  const TrainConfig with_exploiters = config_of("truco", R"(
    network.critic = 8
    ppo.magnet = 0.1
    pool.every = 2
    league.games = 20
    exploiters = {every = 3, updates = 2, share = 0.3}
  )");
  const ScratchFolder scratch;
  const RunFolder folder{scratch / "run"};
  LogBook book;
};

TEST_F(LeagueRun, AnExploiterTrainsAgainstTheStillPolicyAndThenJoinsThePool) {
  palestra::Run run(with_exploiters, folder);
  train(run, with_exploiters, 3);
  const Policy target = run.policy();
  EXPECT_EQ(run.setup().weights->values, target.weights);
  EXPECT_EQ(run.setup().weights->since, 3);
  ASSERT_EQ(run.setup().mix->size(), 1);
  EXPECT_EQ(run.setup().mix->front().contestant.policy->weights, target.weights);
  EXPECT_EQ(run.setup().mix->front().share, 1);

  const TrainState before = folder.newest_checkpoint().value().training;
  train(run, with_exploiters, 2);
  EXPECT_TRUE(folder.newest_checkpoint().value().training == before);
  EXPECT_EQ(run.report().decisions, 3 * 1024);
  EXPECT_EQ(run.report().exploiter_decisions, 2 * 1024);
  EXPECT_EQ(run.setup().weights->values, before.weights);
  EXPECT_EQ(run.setup().weights->since, 5);
  const Opponent& joined = run.setup().mix->back();
  EXPECT_EQ(joined.contestant.name, "exploiter-5");
  EXPECT_EQ(joined.share, 0.3);
  EXPECT_NE(joined.contestant.policy->weights, target.weights);

  train(run, with_exploiters, 3);
  EXPECT_EQ(run.setup().weights->values, run.policy().weights) << "the next exploiter starts afresh";
}

TEST_F(LeagueRun, ResumingAtAnyUpdateKeepsTheRatingsTheExploiterAndTheMagnet) {
  const Checkpoint expected = train(RunFolder(scratch / "unbroken"), with_exploiters, 9);
  for (int update = 1; update < 9; ++update) train(folder, with_exploiters, 1);
  const Checkpoint resumed = train(folder, with_exploiters, 1);
  ASSERT_TRUE(expected.exploiter);
  EXPECT_GT(expected.league.payoffs.pairings().size(), 8);
  EXPECT_TRUE(resumed.league == expected.league);
  EXPECT_TRUE(resumed.exploiter == expected.exploiter);
  EXPECT_TRUE(resumed.training == expected.training);
}

TEST(Turns, NoMoveOrMatchOfOneNetworkReachesTheNext) {
  const TrainConfig config = config_of("truco");
  RolloutWorker rollout(config.play, 1);
  ExperienceQueue queue(config.ppo);
  queue.add(rollout.collect(setup_of(config, 7)));
  const std::int64_t of_the_first = queue.totals().received;
  RolloutSetup next = setup_of(config, 8);
  next.weights = std::make_shared<const Weights>(Weights{8, next.weights->values, 8});
  for (int parcel = 0; parcel < 2; ++parcel) {
    const Parcel& experience = rollout.collect(next);
    EXPECT_THAT(experience.segments, ::testing::Each(::testing::Field(&Segment::version, 8)));
    queue.add(experience);
  }
  EXPECT_EQ(queue.take(8, false, 8).value().lag, 0);
  EXPECT_EQ(queue.totals().dropped, of_the_first);
}

TEST_F(LeagueRun, AnEarlierSnapshotIsThePolicyOnlyWhileItIsSignificantlyStronger) {
  const std::string learning = "pool.every = 10\nleague.playoff = 1000\nppo.average_decay = 0\n";
  int length = 0;
  const auto conclude = [&](const std::string& toml, int updates) {
    // Its schedules stand still, so that only the options below change how it trains.
    const std::string rates = toml.empty() ? "ppo.learning_rate = 1e-3\nppo.entropy = 0.03" : toml;
    const TrainConfig config =
        config_of("truco", concat("decisions = ", 1024 * (length += updates), '\n', learning, rates));
    palestra::Run run(config, folder);
    train(run, config, updates);
    return run.conclude().value().decisions / 1024;
  };
  EXPECT_EQ(conclude("", 41), 41);
  // So much entropy turns the policy back into random play.
  const std::int64_t chosen = conclude("ppo.entropy = 50\nppo.learning_rate = 0.01", 8);
  EXPECT_LE(chosen, 41);
  EXPECT_THAT(book.text, HasSubstr(concat("snapshot-", chosen, " beat the latest weights")));
  EXPECT_EQ(conclude("", 0), chosen);
  EXPECT_EQ(Policy::load(folder.policy()).decisions / 1024, chosen);
  train(folder, config_of("truco", learning), 1);
  EXPECT_EQ(Policy::load(folder.policy()).decisions / 1024, 50);
}

TEST_F(LeagueRun, AConclusionThatIsStoppedIsReachedByTheNextInvocation) {
  const TrainConfig config = config_of("truco", "decisions = 3072\npool.every = 10");
  train(folder, config, 3);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_FALSE(palestra::Run(config, folder).conclude(stop.get_token()));
  EXPECT_TRUE(palestra::Run(config, folder).conclude());
  EXPECT_TRUE(folder.newest_checkpoint().value().league.payoffs.has("snapshot-3"));
}

TEST_F(LeagueRun, AnAnchorThatIsReplacedKeepsItsResultsAndItsPlaceUntilTheNewOneHasPlayed) {
  train(folder, config_of("truco", "pool.every = 1\nleague = {players = 'bully', games = 20}"), 2);
  EXPECT_EQ(train(folder, config_of("truco", "league.games = 0"), 1).league.anchor(), "bully");
  const League league = train(folder, config_of("truco", "league.games = 20"), 1).league;
  EXPECT_EQ(league.anchor(), "random");
  EXPECT_EQ(league.payoffs.of("snapshot-1", "bully").games, 20);
}

TEST(LeagueOptions, WhatCannotBeMetIsRefused) {
  const auto complaint = [](const std::string& toml) {
    return error_of<UsageError>([&] { config_of("truco", toml); });
  };
  EXPECT_THAT(complaint("exploiters.share = 0.1"), HasSubstr("needs an 'exploiters.every'"));
  EXPECT_THAT(complaint("exploiters = {every = 5, share = 0.9}"), HasSubstr("add up to 1 at most"));
  EXPECT_THAT(complaint("exploiters = {every = 5, share = 0.5}\nopponents = {players = 'bully', share = 0.5}"),
              HasSubstr("add up to 1 at most"));
  EXPECT_THAT(complaint("exploiters.every = 5\npool.capacity = 2"), HasSubstr("a 'pool.capacity' of 3"));
  EXPECT_THAT(complaint("league.players = []"), HasSubstr("anchor"));
  EXPECT_THAT(complaint("league.players = ['bully', 'Bully']"), HasSubstr("two players the name 'bully'"));
  EXPECT_THAT(complaint("league.players = ['nobody']"), HasSubstr("'nobody' is not a file"));
}

}  // namespace
}  // namespace palestra::test
