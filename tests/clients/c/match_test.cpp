#include <palestra.h>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "policies/bots/builtin.hpp"

namespace palestra::test {
namespace {

using ::testing::FieldsAre;
using ::testing::HasSubstr;

using Outcome = std::pair<palestra_status, std::string>;

Outcome attempt(auto function, auto... arguments) {
  std::string text(1 << 18, '\0');
  const palestra_status status = function(arguments..., text.data(), text.size());
  return {status, text.data()};
}

std::string reply_of(auto function, auto... arguments) {
  const auto [status, text] = attempt(function, arguments...);
  if (status != PALESTRA_OK) throw std::runtime_error(text);
  return text;
}

struct Dealt {
  explicit Dealt(const char* game, const char* rules = nullptr, std::uint64_t seed = 1)
      : outcome(attempt(palestra_match_open, game, rules, seed, &match)) {}
  Dealt(const Dealt&) = delete;
  Dealt& operator=(const Dealt&) = delete;
  ~Dealt() { palestra_match_close(match); }

  Json status() const { return Json::parse(reply_of(palestra_match_status, match)); }
  Json show(Seat seat) const { return Json::parse(reply_of(palestra_match_show, match, seat)); }
  std::string record() const { return reply_of(palestra_match_record, match); }
  Outcome play(Seat seat, const std::string& move) const {
    return attempt(palestra_match_play, match, seat, move.c_str());
  }

  palestra_match* match = nullptr;
  Outcome outcome;
};

struct Pairing {
  const char* game;
  const char* rules;
  const char* player;
};

TEST(CMatch, IsPlayedToItsEndAndItsRecordReplaysToTheSameWinner) {
  const Catalogue catalogue = builtin_catalogue();
  for (const auto& [game, rules, name] : {Pairing{"truco", R"({"target": 30})", "champion"},
                                          {"truco", R"({"players": 4, "senas": true})", "muerte-expert"},
                                          {"mus", R"({"senas": true})", "champion"},
                                          {"leduc", nullptr, "random"},
                                          {"clash", "{}", "heuristic"}}) {
    SCOPED_TRACE(game);
    const Dealt dealt(game, rules);
    palestra_player* player = nullptr;
    reply_of(palestra_open, game, name, nullptr, &player);
    for (std::uint64_t seed = 0; dealt.status()["over"] == false; ++seed) {
      const Seat seat = dealt.status()["due"][0];
      const std::string view = reply_of(palestra_match_view, dealt.match, seat);
      ASSERT_EQ(dealt.play(seat, reply_of(palestra_act, player, view.c_str(), seed)), Outcome(PALESTRA_OK, ""));
    }
    palestra_close(player);
    const Record record = Record::parse(dealt.record());
    const Json replayed = catalogue.game(game).read_rules(config::Reader(record.rules))->replay(record);
    EXPECT_EQ(replayed["over"], true);
    EXPECT_EQ(replayed["winner"], dealt.status()["winner"]);
    EXPECT_THAT(dealt.play(0, "wait"), FieldsAre(PALESTRA_ILLEGAL_MOVE, "the match is over"));
  }
}

TEST(CMatch, ShowsEachSeatOnlyItsOwnCardsAndTheSeedDecidesThem) {
  const Dealt dealt("truco", R"({"target": 30})");
  const Json status = dealt.status();
  EXPECT_EQ(status["teams"], Json({0, 1}));
  const Seat first = status["due"][0];
  EXPECT_EQ(dealt.show(first)["your_turn"], true);
  EXPECT_EQ(dealt.show(1 - first)["legal"], Json::array());
  EXPECT_EQ(dealt.show(0)["view"]["rules"], Json({{"target", 30}}));
  const Json hand = dealt.show(0)["view"]["hand"];
  ASSERT_EQ(hand.size(), 3);
  for (const Json& card : hand) EXPECT_THAT(dealt.show(1).dump(), ::testing::Not(HasSubstr(card.dump())));
  EXPECT_EQ(Dealt("truco").show(0)["view"]["hand"], hand);
  EXPECT_NE(Dealt("truco", nullptr, 2).show(0)["view"]["hand"], hand);
}

TEST(CMatch, AViewLeavesOutTheOtherSeatsDeck) {
  const Dealt dealt("clash", R"({"rule_set": "ladder", "seat0": {"deck": "hog"}, "seat1": {"deck": "golem"}})");
  ASSERT_EQ(dealt.outcome, Outcome(PALESTRA_OK, ""));
  EXPECT_TRUE(dealt.show(0)["view"]["rules"].contains("seat0"));
  EXPECT_FALSE(dealt.show(0)["view"]["rules"].contains("seat1"));
}

TEST(CMatch, ARefusedMoveNamesItsCauseAndChangesNothing) {
  const Dealt dealt("truco");
  const Seat first = dealt.status()["due"][0];
  const std::string before = dealt.record();
  EXPECT_THAT(dealt.play(first, "quiero"), FieldsAre(PALESTRA_ILLEGAL_MOVE, HasSubstr("no call to answer")));
  EXPECT_THAT(dealt.play(first, "ñandú"), FieldsAre(PALESTRA_ILLEGAL_MOVE, HasSubstr("ñandú")));
  EXPECT_THAT(dealt.play(1 - first, "truco"), FieldsAre(PALESTRA_ILLEGAL_MOVE, HasSubstr("not the turn")));
  for (const Seat seat : {-1, 2, 40}) {
    EXPECT_THAT(dealt.play(seat, "truco"), FieldsAre(PALESTRA_BAD_ARGUMENT, HasSubstr("from 0 to 1")));
    EXPECT_EQ(attempt(palestra_match_view, dealt.match, seat).first, PALESTRA_BAD_ARGUMENT);
  }
  EXPECT_EQ(attempt(palestra_match_play, dealt.match, first, nullptr).first, PALESTRA_BAD_ARGUMENT);
  EXPECT_EQ(dealt.record(), before);
  EXPECT_EQ(palestra_match_play(dealt.match, first, "truco", nullptr, 0), PALESTRA_OK);
  EXPECT_NE(dealt.record(), before);
}

TEST(CMatch, BadRulesAreRefusedAndNeverOpenAFile) {
  EXPECT_THAT(Dealt("chess").outcome, FieldsAre(PALESTRA_UNKNOWN_NAME, HasSubstr("no game 'chess'")));
  EXPECT_THAT(Dealt(nullptr).outcome, FieldsAre(PALESTRA_BAD_ARGUMENT, HasSubstr("'game'")));
  EXPECT_THAT(Dealt("truco", "{").outcome, FieldsAre(PALESTRA_BAD_JSON, HasSubstr("not valid JSON")));
  EXPECT_THAT(Dealt("truco", R"({"target": 99})").outcome, FieldsAre(PALESTRA_BAD_RULES, HasSubstr("target")));
  const Dealt from_file("clash", R"({"rule_set": ")" PALESTRA_SOURCE_DIR R"(/config/clash/arena1.toml"})");
  EXPECT_EQ(from_file.outcome.first, PALESTRA_BAD_RULES);
  EXPECT_EQ(from_file.match, nullptr);
  EXPECT_THAT(attempt(palestra_match_status, nullptr), FieldsAre(PALESTRA_BAD_ARGUMENT, HasSubstr("'match'")));
}

}  // namespace
}  // namespace palestra::test
