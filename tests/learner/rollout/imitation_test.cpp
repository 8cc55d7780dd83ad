// What a teacher or a file of records turns into, and how a run passes from that to PPO.
#include <fstream>
#include <set>

#include "core/error.hpp"
#include "learner/rollout/imitation_dataset.hpp"
#include "learner/run/run.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

OpponentMix taught_by(const std::string& bot) { return {{{.name = bot, .bot = bot}, OpponentKind::teacher, 1}}; }

std::vector<int> choices_of(const Parcel& parcel) {
  std::vector<int> choices(parcel.size());
  for (std::size_t row = 0; row < parcel.size(); ++row)
    choices[row] = parcel.decisions.actions[parcel.place(row)].choice;
  return choices;
}

/// A run that imitates these lines.
struct Classroom {
  Classroom(const std::string& game, const std::string& lines, const std::string& toml = "")
      : config(config_of(game, "imitation.records = '" + (folder / "games.jsonl").string() + "'\n" + toml)) {
    std::ofstream(folder / "games.jsonl") << lines;
  }

  Parcel parcel() const { return ImitationDataset(config, test_catalogue()).collect(*setup_of(config).weights); }
  std::string complaint() const {
    return error_of<UsageError>([&] { ImitationDataset(config, test_catalogue()).check_first_record(); });
  }

  ScratchFolder folder;
  TrainConfig config;
};

constexpr int fold = 0;
constexpr int call = 1;
constexpr int raise = 2;
const std::string kuhn_game = R"({"game": "kuhn", "moves": ["0:call", "1:raise", "0:fold"], "players": ["Ana", "Bo"]})";

TEST(Teacher, PlaysEverySeatAndItsRewardsReachItsMoves) {
  const TrainConfig config = config_of("darts");
  RolloutWorker rollout(config.play, 1);
  const Parcel& parcel = rollout.collect(setup_of(config, 0, taught_by("random")));
  parcel.check(*config.play.ruleset, config.play.encoding);
  std::set<Seat> rewarded;
  for (std::size_t row = 0; row < parcel.size(); ++row) {
    const Action action = parcel.decisions.actions[parcel.place(row)];
    const bool hit =
        action.choice == darts::throw_choice && action.target == parcel.decisions.sparse[parcel.place(row)][0].index;
    ASSERT_EQ(parcel.rewards[row], hit ? 1 : 0);
    if (hit) rewarded.insert(parcel.decisions.dense[parcel.place(row)][0]);
  }
  EXPECT_EQ(rewarded.size(), darts::seats);
  EXPECT_TRUE(std::ranges::all_of(parcel.segments, &Segment::from_teacher));
}

TEST(Teacher, ItsMovesAreNeverInABatchForPpo) {
  const TrainConfig config = config_of("darts");
  RolloutWorker rollout(config.play, 1);
  ExperienceQueue queue(config.ppo);
  queue.add(rollout.collect(setup_of(config, 0, taught_by("passer"))));
  const std::int64_t from_teacher = queue.totals().received;
  std::optional<TrainBatch> batch;
  while (!(batch = queue.take(0))) queue.add(rollout.collect(setup_of(config)));
  EXPECT_GT(queue.totals().dropped, from_teacher);  // its matches in progress were played to their ends
  for (const Sample& sample : batch->samples) ASSERT_LT(sample.parcel->log_probabilities[sample.row], 0);
}

TEST(Teacher, ARunTakesOnItsHabitsAndThenLetsItGo) {
  const TrainConfig config = config_of("darts", "decisions = 20_480\nimitation = {teacher = 'passer', until = 0.5}");
  const ScratchFolder scratch;
  const RunFolder folder(scratch / "run");
  LogBook book;
  palestra::Run run(config, folder);
  RolloutWorker rollout(config.play, 1);
  ExperienceQueue queue(config.ppo);
  while (run.setup().has_teacher()) {
    queue.add(rollout.collect(run.setup()));
    if (const auto batch = queue.take(run.report().version, true)) run.train(*batch);
  }
  EXPECT_EQ(run.report().decisions, 10'240);
  EXPECT_EQ(run.report().pool_size, 0);
  const std::vector<int> choices = choices_of(RolloutWorker(config.play, 2).collect(run.setup()));
  EXPECT_LT(std::ranges::count(choices, darts::throw_choice), choices.size() / 50);
}

TEST(ImitationDataset, GiveEachSeatsMovesWithItsResult) {
  const Parcel parcel = Classroom("kuhn", kuhn_game, "rollout.parcel = 3").parcel();
  EXPECT_THAT(choices_of(parcel), ::testing::ElementsAre(call, fold, raise));
  EXPECT_THAT(parcel.rewards, ::testing::ElementsAre(0, -1, 1));
}

TEST(ImitationDataset, CanFollowOnePlayerAndStartTheFileAgain) {
  const Classroom room("kuhn", "\xEF\xBB\xBF" + kuhn_game + "\r\n\r\n", "rollout.parcel = 3\nimitation.only = 'BO'");
  EXPECT_THAT(choices_of(room.parcel()), ::testing::ElementsAre(raise, raise, raise));
}

TEST(ImitationDataset, HoldTheWaitsThatAClashRecordLeavesOutButNotTheForcedOnes) {
  // With seed 0 either seat can afford a card at the start; neither plays for 4 steps, and then time is up.
  const Classroom waiting("clash", R"({"game": "clash", "moves": [], "until": 60})", "rollout.parcel = 1");
  EXPECT_THAT(choices_of(waiting.parcel()), ::testing::ElementsAre(0, 0, 0, 0, 0, 0, 0, 0));
  const Classroom poor("clash", R"({"game": "clash", "rules": {"elixir": {"start": 0}}, "moves": [], "until": 60})");
  EXPECT_THAT(poor.complaint(), HasSubstr("holds no moves"));
}

TEST(ImitationDataset, RefuseAFileThatCannotTeachThisRun) {
  EXPECT_THAT(Classroom("leduc", "\n" + kuhn_game).complaint(), HasSubstr("games.jsonl:2: it is a match of kuhn"));
  EXPECT_THAT(Classroom("kuhn", "").complaint(), HasSubstr("holds no moves"));
  EXPECT_THAT(Classroom("kuhn", kuhn_game, "imitation.only = 'Cy'").complaint(), HasSubstr("no moves by 'Cy'"));
  EXPECT_THAT(Classroom("kuhn", R"({"game": "kuhn", "moves": ["1:call"]})").complaint(), HasSubstr(":1: move 1"));
}

}  // namespace
}  // namespace palestra::test
