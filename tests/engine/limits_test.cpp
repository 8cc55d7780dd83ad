#include "engine/limits.hpp"

#include <limits>

#include "engine/ruleset_of.hpp"
#include "engine/simple_game.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {
namespace {

std::string refusal_of(const Encoding& encoding, const std::vector<std::string>& stats = {}) {
  return error_of([&] { check_limits({.name = "mine"}, encoding, stats); });
}

std::vector<std::string> numbered(int count) {
  std::vector<std::string> names(count);
  for (int number = 0; std::string& name : names) name = std::to_string(number++);
  return names;
}

TEST(Limits, OneToEightSeatsAreSupported) {
  for (const int seats : {1, 2, 3, 8}) EXPECT_NO_THROW(check_limits({"mine", seats}, {.choices = 2}, {}));
  for (const int seats : {-2, 0, 9, 10}) {
    EXPECT_EQ(error_of([&] { check_limits({"mine", seats}, {.choices = 2}, {}); }),
              concat("the game 'mine' is not supported: 'seats' is ", seats, ", and must be from 1 to 8"));
  }
}

TEST(Limits, TeamsAreNumberedFromZeroAndAnOddTableMustNameThem) {
  const auto refusal = [](const std::vector<Team>& seat_teams, bool named) {
    return error_of([&] { check_teams({"mine", static_cast<int>(seat_teams.size())}, seat_teams, named); });
  };
  EXPECT_NO_THROW(check_teams({"mine", 3}, std::vector{1, 0, 0}, true));
  EXPECT_THAT(refusal({0, 1, 0}, false), HasSubstr("needs team_of_seat"));
  EXPECT_THAT(refusal({0, 2}, true), HasSubstr("leave none out"));
  EXPECT_THAT(refusal({1, 1}, true), HasSubstr("from 0"));
}

TEST(Limits, TheLargestSizesAreAccepted) {
  const Encoding largest{.dense = 65535, .sparse = 65535, .hidden = 65535, .choices = 65535, .targets = 65535};
  EXPECT_NO_THROW(check_limits({.name = "mine"}, largest, numbered(4096)));
}

TEST(Limits, ASizeThatAPolicyFileCannotHoldIsRefusedByName) {
  EXPECT_THAT(refusal_of({.dense = 65536, .choices = 2}), HasSubstr("'dense' is 65536, and must be from 0 to 65535"));
  EXPECT_THAT(refusal_of({.dense = -1, .choices = 2}), HasSubstr("'dense' is -1"));
  EXPECT_THAT(refusal_of({.sparse = 65536, .choices = 2}), HasSubstr("'sparse'"));
  EXPECT_THAT(refusal_of({.hidden = 65536, .choices = 2}), HasSubstr("'hidden'"));
  EXPECT_THAT(refusal_of({.choices = 65536}), HasSubstr("'choices'"));
  EXPECT_THAT(refusal_of({.choices = 0}), HasSubstr("'choices' is 0"));
  EXPECT_THAT(refusal_of({.choices = 2, .targets = 65536}), HasSubstr("'targets'"));
  EXPECT_THAT(refusal_of({.choices = 2, .targets = 1, .target_regions = {65535}}), HasSubstr("must be under 65535"));
}

TEST(Limits, AListThatDoesNotFitTheActionsIsRefusedByName) {
  EXPECT_THAT(refusal_of({.choices = 2, .targets = 3, .targeted = {1}}), HasSubstr("'targeted' has 1 items"));
  EXPECT_THAT(refusal_of({.choices = 2, .targeted = {0, 1}}), HasSubstr("'targets' is 0"));
  EXPECT_THAT(refusal_of({.choices = 2, .targets = 3, .target_regions = {0, 1}}), HasSubstr("must have 3 or none"));
  EXPECT_THAT(refusal_of({.choices = 2, .initial_logits = {0, 0, 0}}), HasSubstr("'initial_logits' has 3 items"));
  EXPECT_THAT(refusal_of({.choices = 1, .initial_logits = {-std::numeric_limits<float>::infinity()}}),
              HasSubstr("must be finite"));
}

TEST(Limits, StatsMustBeFewAndDiffer) {
  EXPECT_THAT(refusal_of({.choices = 2}, numbered(4097)), HasSubstr("4097 stats"));
  EXPECT_THAT(refusal_of({.choices = 2}, {"bids", "calls", "bids"}), HasSubstr("two stats are called 'bids'"));
}

/// Over before it begins, with the winner and the number of inputs that its rules give. Its `info` is no constant.
class Walkover : public SimpleGame<Walkover> {
 public:
  static inline const GameInfo info{.name = "walkover", .seats = 4};
  struct Rules {
    int inputs = 1;
    int winner = 0;
  };
  struct View {
    Seat seat;
  };

  static Rules read_rules(config::Reader& reader) {
    Rules rules;
    reader.read("inputs", rules.inputs, {1, 1e6});
    reader.read("winner", rules.winner, {-1, 3});
    return rules;
  }
  static std::vector<std::string> move_names() { return {"pass"}; }
  Walkover(const Rules& rules, std::uint64_t /*seed*/) : winner_(rules.winner) {}

  static SeatSet due() { return {}; }
  std::optional<Team> winner() const { return winner_; }
  static View view(Seat seat) { return {seat}; }
  static std::string_view objection(const View& /*view*/, Move /*move*/) { return ""; }
  static void apply(Seat /*seat*/, Move /*move*/) {}

  static Encoding encoding(const Rules& rules) { return {.dense = rules.inputs, .choices = move_count()}; }
  static void observe(const View& /*view*/, std::span<std::uint8_t> /*bytes*/) {}
  static Json write_view(const View& /*view*/) { return {}; }
  static View read_view(const Rules& /*rules*/, const Json& /*json*/) { return {}; }

 private:
  int winner_;
};

TEST(Limits, AreCheckedForEachSetOfRulesThatIsRead) {
  EXPECT_EQ(RulesetOf<Walkover>::read(reader_of("inputs = 65535"))->encoding.dense, 65535);
  EXPECT_THAT(error_of([] { RulesetOf<Walkover>::read(reader_of("inputs = 65536")); }),
              AllOf(HasSubstr("'walkover'"), HasSubstr("'dense' is 65536")));
}

TEST(Limits, AWinnerThatIsNoTeamIsNotScored) {
  const auto won_by = [](int winner) { return ending_of(Walkover({.winner = winner}, 0), 0); };
  EXPECT_EQ(won_by(1).points(1), 1);
  EXPECT_EQ(error_of([&] { won_by(2); }), "winner() must give a seat's team, and gave 2");
  EXPECT_THAT(error_of([&] { won_by(-1); }), HasSubstr("gave -1"));
}

}  // namespace
}  // namespace palestra::test
