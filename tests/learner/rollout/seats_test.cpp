// Games that are not two teams playing to the end.
#include "engine/simple_game.hpp"
#include "learner/evaluation/match.hpp"
#include "policies/game_entry.hpp"
#include "tests/support/playing.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;

/// The seats take turns to stay, which earns 1, or to leave. It is cut short after three rounds.
template <int seats, int team_count>
class Staying : public SimpleGame<Staying<seats, team_count>> {
 public:
  static constexpr GameInfo info{.name = "staying", .seats = seats};
  static constexpr int stay = 0;
  using Rules = SimpleGame<Staying>::Rules;
  struct View {
    Seat seat;
    int stays;
  };

  static Team team_of_seat(Seat seat) { return seat % team_count; }
  static std::vector<std::string> move_names() { return {"stay", "leave"}; }
  Staying(const Rules& /*rules*/, std::uint64_t /*seed*/) {}

  SeatSet due() const { return turn_ < 3 * seats ? SeatSet::only(turn_ % seats) : SeatSet(); }
  bool has_left(Seat seat) const { return left_.contains(seat); }
  static bool was_truncated() { return true; }
  static std::optional<Team> winner() { return std::nullopt; }
  double earned(Seat seat) const { return stays_[seat]; }
  View view(Seat seat) const { return {seat, stays_[seat]}; }
  static std::string_view objection(const View& /*view*/, int /*move*/) { return ""; }
  void apply(Seat seat, int move) {
    stays_[seat] += move == stay ? 1 : 0;
    if (move != stay) left_ = left_.with(seat);
    ++turn_;
    while (turn_ < 3 * seats && has_left(turn_ % seats)) ++turn_;
  }

  static Encoding encoding(const Rules& /*rules*/) { return {.dense = 1, .choices = 2}; }
  static void observe(const View& view, std::span<std::uint8_t> bytes) { bytes[0] = 50 * view.stays; }
  static Json write_view(const View& /*view*/) { return {}; }
  static View read_view(const Rules& /*rules*/, const Json& /*json*/) { return {}; }

 private:
  int turn_ = 0;
  SeatSet left_;
  std::array<int, seats> stays_{};
};

template <class G>
struct Always {
  int move;
  int choose(const G::View& /*view*/, Random& /*random*/) const { return move; }
};

template <class G>
struct Table {
  Table() { catalogue.add(game_entry<G>()); }

  TrainConfig config(const std::string& toml = "") const {
    return TrainConfig::read(
        config::parse_toml("game = 'staying'\ndecisions = 1\nrollout.parcel = 500\n" + toml, "test.toml"), catalogue);
  }

  Catalogue catalogue;
  BotPlayer<G, Always<G>> stayer{{0}};
  BotPlayer<G, Always<G>> leaver{{1}};
};

TEST(Seats, ATruncatedEpisodeEndsOnTheValueOfItsLastViewAndOneThatLeftOnNothing) {
  const Table<Staying<3, 3>> table;
  const TrainConfig config = table.config();
  const Parcel parcel = parcel_of(config);
  Batch last_view(config.play.encoding);
  last_view.dense.add_row()[0] = 150;
  last_view.sparse.end_row();
  std::vector<float> values;
  make_executor(Backend::native, config.play.graph, config.play.encoding, setup_of(config).weights->values,
                config.play.precision)
      ->forward(last_view.view(), values);
  ASSERT_GT(std::abs(values[0]), 0.01);

  std::array<int, 2> found{};
  for (std::size_t end = 0; const Segment& segment : parcel.segments) {
    end += segment.length;
    const bool left = parcel.decisions.actions[end - 1].choice == 1;
    if (!left && parcel.decisions.dense[end - 1][0] < 100) continue;  // the parcel ended first
    EXPECT_NEAR(segment.next_value, left ? 0 : values[0], 1e-5);
    EXPECT_EQ(parcel.rewards[end - 1], left ? 0 : 1);
    ++found[left ? 1 : 0];
  }
  EXPECT_GT(std::ranges::min(found), 3);
}

TEST(Seats, AmongThreeTeamsTheFirstSideTakesEachInTurnAndMeetsTwoOfTheSecond) {
  Table<Staying<3, 3>> table;
  std::vector<std::string> seatings;
  const auto keep = [&](const Record& record, Team /*team*/) { seatings.push_back(join(record.players, "")); };
  const auto result =
      play_match(*table.config().play.ruleset, table.stayer, table.leaver, {.games = 4, .on_record = keep});
  EXPECT_THAT(seatings, ElementsAre("ABB", "BAB", "BBA", "ABB"));
  EXPECT_THAT(result->win_rate_by_team, ElementsAre(1, 1, 1));
  EXPECT_EQ(result->mean_return, 3);
  EXPECT_EQ(play_match(*table.config().play.ruleset, table.stayer, table.stayer, {.games = 6})->win_rate, 0.5);
}

TEST(Seats, WithOneTeamEachSidePlaysAloneAndThereAreNoOpponents) {
  Table<Staying<1, 1>> table;
  const auto result = play_match(*table.config().play.ruleset, table.leaver, table.stayer, {.games = 5});
  EXPECT_EQ(result->win_rate, 0);
  EXPECT_DOUBLE_EQ(result->rival_return, 3);
  EXPECT_THAT(error_of([&] { table.config("opponents = {players = ['random'], share = 0.5}"); }),
              HasSubstr("one team"));
  EXPECT_THAT(error_of([&] { table.config("ppo.critic = 'action'"); }), HasSubstr("two teams"));
}

TEST(Seats, TheIntervalOfAMeanReturnHoldsTheTrueOne) {
  const Table<Staying<1, 1>> table;
  const auto random = Contestant{.bot = "random"}.make_bot(table.catalogue.game("staying"));
  const Returns returns = measure_returns(*table.config().play.ruleset, *random, {.games = 4000}).value();
  constexpr double mean = 0.5 + 0.25 + 0.125;
  const double deviation = std::sqrt(0.25 + 0.125 * 4 + 0.125 * 9 - mean * mean);
  EXPECT_LT(returns.ci95[0], mean);
  EXPECT_GT(returns.ci95[1], mean);
  EXPECT_NEAR(returns.ci95[1] - returns.means[0], 1.96 * deviation / std::sqrt(4000), 0.002);
}

TEST(Seats, ADroppedMatchKeepsOnlyItsClosedDecisions) {
  const Encoding encoding{.dense = 1, .choices = 1};
  TrajectoryBuilder builder(encoding, 1, {0});
  const auto decide = [&](double earned, float value) {
    Batch& batch = builder.batch();
    batch.dense.add_row();
    batch.sparse.end_row();
    batch.choice_masks.add_row()[0] = 1;
    batch.actions.emplace_back();
    batch.target_masks.end_row();
    builder.add(batch.size() - 1, {0, 0, 0, earned}, {.value = value});
  };
  decide(0, 1);
  decide(5, 2);
  builder.drop(0);
  decide(0, 3);
  const Parcel first = builder.pack();
  EXPECT_THAT(first.rewards, ElementsAre(5));
  EXPECT_EQ(first.segments[0].next_value, 2);
  builder.end(0, 0, 7);
  EXPECT_THAT(builder.pack().values, ElementsAre(3));
}

}  // namespace
}  // namespace palestra::test
