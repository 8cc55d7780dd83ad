// A run on the disk: options, progress, checkpoints and the pool.
#include "learner/run/run.hpp"

#include "core/error.hpp"
#include "policies/network/compute.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;

TEST(Options, MistakesAreRefusedWithTheirLine) {
  const auto complaint = [](const std::string& toml) {
    return error_of<UsageError>([&] { config_of("truco", toml); });
  };
  EXPECT_THAT(complaint("\nppo.entropi = 1"),
              HasSubstr("test.toml:2: 'ppo.entropi' is not a known key; did you mean 'ppo.entropy'?"));
  EXPECT_THAT(complaint("time = 'soon'"), HasSubstr("test.toml:1: 'time' must be a time such as"));
  EXPECT_THAT(complaint("decisions = 0"), HasSubstr("to give the run a length"));
  EXPECT_THAT(complaint("opponents.share = 0.5"), HasSubstr("needs 'opponents.players'"));
  EXPECT_THAT(complaint("opponents = {players = 'bully', share = 0.9}"), HasSubstr("must add up to 1 at most"));
  EXPECT_THAT(complaint("evaluation.players = ['nobody']"),
              HasSubstr("test.toml:1: 'evaluation.players' has a player"));
  EXPECT_THAT(complaint("network.hidden = [4096, 4096]"), HasSubstr("the limit is 8000000"));
  EXPECT_EQ(config_of("truco", "time = '1.5 H'").length.time, 90min);
}

TEST(Progress, IsTheShareOfTheDecisionsAndTimeOnlyEndsTheInvocation) {
  const Progress progress({.decisions = 2500, .time = 100s}, 500, 1h);
  EXPECT_DOUBLE_EQ(progress.of_run(500, 0s, 0s), 0.2);
  EXPECT_DOUBLE_EQ(progress.of_run(1500, 80s, 80s), 0.6);
  EXPECT_DOUBLE_EQ(progress.of_invocation(1500, 10s), 0.5);
  EXPECT_DOUBLE_EQ(progress.of_invocation(1500, 80s), 0.8);
}

TEST(Progress, WithTimeAloneIsTheTimeTrainedOverThatAndWhatIsLeft) {
  const Progress progress({.time = 90s}, 500, 10s);
  EXPECT_DOUBLE_EQ(progress.of_run(500, 0s, 0s), 0.1);
  EXPECT_DOUBLE_EQ(progress.of_run(900, 70s, 10s), 0.5) << "it waited a minute for its workers";
  EXPECT_DOUBLE_EQ(progress.of_run(900, 91s, 31s), 1);
}

class RunOnDisk : public ::testing::Test {
 public:
  static constexpr const char* eager = "checkpoint.every = '0s'\npool = {every = 1, capacity = 4, resident = 2}";

  RunOnDisk() { compute_with_threads(1); }  // the same bits come only of one thread

  TrainBatch batch_for(const palestra::Run& run) const {
    ExperienceQueue queue(config.ppo);
    RolloutWorker rollout(config.play, run.report().version);
    while (queue.shortfall() > 0) queue.add(rollout.collect(run.setup()));
    return queue.take(run.report().version).value();
  }

  void train(const RunFolder& into, int updates) {
    palestra::Run run(config, into);
    for (int update = 0; update < updates; ++update) run.train(batch_for(run));
  }

  std::filesystem::path checkpoint(int version) const { return numbered_file(folder.checkpoints(), version); }

  const TrainConfig config = config_of("kuhn", eager);
  const ScratchFolder scratch;
  const RunFolder folder{scratch / "run"};
  LogBook book;
};

TEST_F(RunOnDisk, ItsPolicyNamesTheRun) {
  for (int invocation = 0; invocation < 2; ++invocation) train(folder, 1);
  const std::string name = Policy::load(folder.policy()).run;
  EXPECT_EQ(name, Checkpoint::fresh(config).policy.run);
  EXPECT_NE(name, Checkpoint::fresh(config_of("kuhn", "seed = 2")).policy.run);
}

TEST_F(RunOnDisk, StoppingAndResumingTrainsAsNeverStoppingDoes) {
  const RunFolder unbroken(scratch / "unbroken");
  train(unbroken, 7);
  train(folder, 5);
  train(folder, 2);
  const Checkpoint resumed = folder.newest_checkpoint().value();
  const Checkpoint expected = unbroken.newest_checkpoint().value();
  EXPECT_EQ(resumed.policy.decisions, 7 * 1024);
  EXPECT_DOUBLE_EQ(resumed.progress, expected.progress);
  EXPECT_TRUE(resumed.training == expected.training);
  EXPECT_TRUE(resumed.league == expected.league);
  EXPECT_NE(palestra::Run(config, folder).worker_seed(),
            palestra::Run(config, RunFolder(scratch / "new")).worker_seed())
      << "a resumed run must not deal the same games again";
}

TEST_F(RunOnDisk, ANewRunCanStartFromAnothersWeights) {
  train(folder, 2);
  const std::string start = "start_from = '" + folder.path().string() + "'\n";
  const Checkpoint fresh = Checkpoint::fresh(config_of("kuhn", start));
  EXPECT_EQ(fresh.training.weights, Policy::load(folder.policy()).weights);
  EXPECT_EQ(fresh.policy.decisions, 0);
  EXPECT_THAT(error_of<UsageError>([&] { config_of("kuhn", start + "network.layer_norm = true"); }),
              HasSubstr("'start_from' has another network: network.layer_norm = false"));
  EXPECT_THAT(error_of<UsageError>([&] { config_of("kuhn", "start_from = 'random'"); }), HasSubstr("must be a policy"));
}

TEST_F(RunOnDisk, OldCheckpointsAndPoolMembersArePruned) {
  train(folder, 9);
  EXPECT_THAT(numbered_files(folder.checkpoints()), ElementsAre(7, 8, 9));
  EXPECT_THAT(numbered_files(folder.pool()), AllOf(::testing::SizeIs(4), ::testing::Contains(9)));
  const palestra::Run run(config, folder);
  double shares = 0;
  for (const Opponent& opponent : *run.setup().mix) shares += opponent.share;
  EXPECT_LE(run.setup().mix->size(), 2);
  EXPECT_DOUBLE_EQ(shares, config.pool.share);
}

TEST_F(RunOnDisk, ADamagedCheckpointFallsBackToTheOneBeforeAndIsKept) {
  train(folder, 3);
  resize_file(checkpoint(3), 5000);
  EXPECT_EQ(palestra::Run(config, folder).resumed_from(), 2 * 1024);
  EXPECT_THAT(book.text, AllOf(HasSubstr("warning"), HasSubstr("00000003.safetensors: it is truncated")));
  EXPECT_TRUE(std::filesystem::exists(checkpoint(3).string() + ".damaged"));
  EXPECT_THAT(read_file(folder.history(), 1 << 20), AllOf(HasSubstr(":2048,"), ::testing::Not(HasSubstr(":3072,"))));
}

TEST_F(RunOnDisk, WithNoWholeCheckpointOrANewerOneNothingIsOverwritten) {
  train(folder, 1);
  const std::string policy = read_file(folder.policy(), 1 << 20);
  write_file(checkpoint(1), TensorFile().to_bytes({Checkpoint::format.name, 99}));
  EXPECT_THAT(error_of([&] { train(folder, 1); }), HasSubstr("from a newer Palestra"));
  for (const int version : {0, 1}) resize_file(checkpoint(version), 10);
  EXPECT_THAT(error_of([&] { train(folder, 1); }), HasSubstr("holds no whole checkpoint"));
  EXPECT_EQ(read_file(folder.policy(), 1 << 20), policy);
}

TEST_F(RunOnDisk, DamagedPoolMembersLeaveWithAWarning) {
  train(folder, 2);
  resize_file(numbered_file(folder.pool(), 1), 10);
  EXPECT_EQ(palestra::Run(config, folder).report().pool_size, 1);
  EXPECT_THAT(book.text, HasSubstr("warning: a member leaves the pool"));
  EXPECT_TRUE(std::filesystem::exists(numbered_file(folder.pool(), 1).string() + ".damaged"));
}

TEST_F(RunOnDisk, WeightsThatAreNotFiniteAreNeitherPublishedNorSaved) {
  palestra::Run run(config, folder);
  TrainBatch poisoned = batch_for(run);
  poisoned.samples[0].advantage = INFINITY;
  EXPECT_THAT(error_of([&] { run.train(poisoned); }), HasSubstr("diverged"));
  run.save();
  EXPECT_EQ(run.setup().weights->version, 0);
  EXPECT_THAT(numbered_files(folder.checkpoints()), ElementsAre(0));
}

}  // namespace
}  // namespace palestra::test
