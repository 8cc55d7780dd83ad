// What a teacher or a file of records turns into, and how a run passes from that to PPO.
#include <fstream>
#include <set>

#include "config/error.hpp"
#include "learner/lessons.hpp"
#include "learner/run.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

Lineup taught_by(const std::string& bot) { return {{{.name = bot, .bot = bot}, Rival::teacher, 1}}; }

std::vector<int> choices_of(const Experience& parcel) {
  std::vector<int> choices(parcel.size());
  std::ranges::transform(parcel.decisions.actions, choices.begin(), &Action::choice);
  return choices;
}

/// A run that imitates these lines.
struct Classroom {
  Classroom(const std::string& game, const std::string& lines, const std::string& toml = "")
      : config(config_of(game, "imitation.records = '" + (folder / "games.jsonl").string() + "'\n" + toml)) {
    std::ofstream(folder / "games.jsonl") << lines;
  }

  Experience parcel() const { return Lessons(config, test_catalogue()).collect(*orders_of(config).weights); }
  std::string complaint() const {
    return error_of<UsageError>([&] { Lessons(config, test_catalogue()).try_out(); });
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
  Rollout rollout(config.play, 1);
  const Experience& parcel = rollout.collect(orders_of(config, 0, taught_by("random")));
  parcel.check(*config.play.ruleset, config.play.encoding);
  std::set<Seat> rewarded;
  for (std::size_t row = 0; row < parcel.size(); ++row) {
    const Action action = parcel.decisions.actions[row];
    const bool hit = action.choice == darts::throw_choice && action.target == parcel.decisions.sparse[row][0].index;
    ASSERT_EQ(parcel.rewards[row], hit ? 1 : 0);
    if (hit) rewarded.insert(parcel.decisions.dense[row][0]);
  }
  EXPECT_EQ(rewarded.size(), darts::seats);
  EXPECT_TRUE(std::ranges::all_of(parcel.segments, &Segment::taught));
}

TEST(Teacher, ItsMovesAreNeverInABatchForPpo) {
  const TrainConfig config = config_of("darts");
  Rollout rollout(config.play, 1);
  Intake intake(config.ppo);
  intake.add(rollout.collect(orders_of(config, 0, taught_by("passer"))));
  const std::int64_t taught = intake.totals().received;
  std::optional<Batch> batch;
  while (!(batch = intake.take(0))) intake.add(rollout.collect(orders_of(config)));
  EXPECT_GT(intake.totals().dropped, taught);  // its matches in progress were played to their ends
  for (const Sample& sample : batch->samples) ASSERT_LT(sample.parcel->log_probabilities[sample.row], 0);
}

TEST(Teacher, ARunTakesOnItsHabitsAndThenLetsItGo) {
  const TrainConfig config = config_of("darts", "decisions = 20_480\nimitation = {teacher = 'passer', until = 0.5}");
  const ScratchFolder scratch;
  const RunFolder folder(scratch / "run");
  LogBook book;
  palestra::Run run(config, folder, book.log());
  Rollout rollout(config.play, 1);
  Intake intake(config.ppo);
  while (run.orders().has_teacher()) {
    intake.add(rollout.collect(run.orders()));
    if (const auto batch = intake.take(run.report().version, true)) run.train(*batch);
  }
  EXPECT_EQ(run.report().decisions, 10'240);
  EXPECT_EQ(run.report().pool_size, 0);
  const std::vector<int> choices = choices_of(Rollout(config.play, 2).collect(run.orders()));
  EXPECT_LT(std::ranges::count(choices, darts::throw_choice), choices.size() / 50);
}

TEST(Lessons, GiveEachSeatsMovesWithItsResult) {
  const Experience parcel = Classroom("kuhn", kuhn_game, "rollout.parcel = 3").parcel();
  EXPECT_THAT(choices_of(parcel), ::testing::ElementsAre(call, fold, raise));
  EXPECT_THAT(parcel.rewards, ::testing::ElementsAre(0, -1, 1));
}

TEST(Lessons, CanFollowOnePlayerAndStartTheFileAgain) {
  const Classroom room("kuhn", "\xEF\xBB\xBF" + kuhn_game + "\r\n\r\n", "rollout.parcel = 3\nimitation.only = 'BO'");
  EXPECT_THAT(choices_of(room.parcel()), ::testing::ElementsAre(raise, raise, raise));
}

TEST(Lessons, HoldTheWaitsThatAClashRecordLeavesOutButNotTheForcedOnes) {
  // With seed 0 either seat can afford a card at the start; neither plays for 4 steps, and then time is up.
  const Classroom waiting("clash", R"({"game": "clash", "moves": [], "until": 60})", "rollout.parcel = 1");
  EXPECT_THAT(choices_of(waiting.parcel()), ::testing::ElementsAre(0, 0, 0, 0, 0, 0, 0, 0));
  const Classroom poor("clash", R"({"game": "clash", "rules": {"elixir": {"start": 0}}, "moves": [], "until": 60})");
  EXPECT_THAT(poor.complaint(), HasSubstr("holds no moves"));
}

TEST(Lessons, RefuseAFileThatCannotTeachThisRun) {
  EXPECT_THAT(Classroom("leduc", "\n" + kuhn_game).complaint(), HasSubstr("games.jsonl:2: it is a match of kuhn"));
  EXPECT_THAT(Classroom("kuhn", "").complaint(), HasSubstr("holds no moves"));
  EXPECT_THAT(Classroom("kuhn", kuhn_game, "imitation.only = 'Cy'").complaint(), HasSubstr("no moves by 'Cy'"));
  EXPECT_THAT(Classroom("kuhn", R"({"game": "kuhn", "moves": ["1:call"]})").complaint(), HasSubstr(":1: move 1"));
}

}  // namespace
}  // namespace palestra::test
