#include <set>

#include "tests/engine/cases.hpp"
#include "tests/engine/truco/position.hpp"

namespace palestra::test {
namespace {

using namespace truco;

Json replayed(const std::string& line) {
  const Record record = Record::parse(line);
  return RulesetOf<Truco>::read(config::Reader(record.rules))->replay(record);
}

/// A worked example names the seats by role. Mano is seat 0 here.
Json replayed_example(const Json& example) {
  Json record = {{"game", "truco"}, {"rules", example.value("rules", Json::object())}, {"seed", 1}};
  record["start"] = {{"mano", 0}, {"hands", Json::array({example["deal"]["mano"], example["deal"]["pie"]})}};
  if (example.contains("scores")) record["start"]["scores"] = {example["scores"]["mano"], example["scores"]["pie"]};
  record["moves"] = Json::array();
  for (const std::string action : example["actions"]) {
    record["moves"].push_back((action.starts_with("mano") ? "0" : "1") + action.substr(action.find(':')));
  }
  return replayed(record.dump());
}

Scores scores_after(const Position& position, std::string_view options = "") {
  const Rules rules = rules_of<Truco>(options);
  return position.under(rules).view(0).scores;
}

std::string refusal_of(const std::string& moves, std::string_view options = "") {
  return error_of<IllegalMove>([&] { scores_after({.moves = moves}, options); });
}

TEST(TrucoCases, EveryRecordReachesItsExpectedPosition) {
  EXPECT_EQ(check_cases<Truco>(source_file("tests/data/truco.jsonl")), 221);
}

TEST(TrucoCases, WorkedHandsScoreTheirPoints) {
  const auto examples = worked_examples("hand");
  EXPECT_EQ(examples.size(), 21);
  for (const Json& example : examples) {
    const Json report = replayed_example(example);
    const Json& expected = example["expect"];
    for (Seat seat = 0; const char* role : {"mano", "pie"}) {
      EXPECT_EQ(report["scores"][seat].get<int>() - example["scores"][role].get<int>(), expected["points"][role])
          << example["id"];
      EXPECT_EQ(report["winner"] == seat++, expected["match_winner"] == role) << example["id"];
    }
  }
}

TEST(TrucoCases, WorkedPositionsHaveTheirLegalMoves) {
  const auto examples = worked_examples("legal");
  EXPECT_EQ(examples.size(), 3);
  for (const Json& example : examples) {
    const char* seat = example["expect"]["to_act"] == "mano" ? "0" : "1";
    using Names = std::multiset<std::string>;
    EXPECT_EQ(replayed_example(example)["legal"][seat].get<Names>(), example["expect"]["legal"].get<Names>());
  }
}

TEST(TrucoCases, WorkedCardsHaveTheirEnvidoAndFlor) {
  const auto examples = worked_examples("envido");
  EXPECT_EQ(examples.size(), 8);
  for (const Json& example : examples) {
    Cards cards;
    for (int i = 0; i < cards_each; ++i) cards[i] = card_named(example["cards"][i].get<std::string>());
    EXPECT_EQ(envido_value(cards), example["expect"]["envido"]) << example["id"];
    EXPECT_EQ(is_flor(cards) ? Json(flor_value(cards)) : Json(), example["expect"]["flor"]) << example["id"];
  }
}

TEST(TrucoCases, EnvidosAndFloresOverAllHandsMatchTheEnumeration) {
  std::map<std::string, int> envidos;
  std::map<std::string, int> flores;
  int envido_sum = 0;
  for (const Cards& cards : every_hand()) {
    envido_sum += envido_value(cards);
    ++envidos[std::to_string(envido_value(cards))];
    if (is_flor(cards)) ++flores[std::to_string(flor_value(cards))];
  }
  const Json expected = worked_examples()["enumeration"];
  EXPECT_EQ(every_hand().size(), expected["hands"]);
  EXPECT_EQ(Json(envidos), expected["envido_histogram"]);
  EXPECT_EQ(envido_sum, expected["envido_sum"]);
  EXPECT_EQ(Json(flores), expected["flor_histogram"]);
  EXPECT_EQ(std::ranges::count_if(every_hand(), is_flor), expected["flor_hands"]);
}

TEST(TrucoRules, EachKindOfFaltaPaysItsOwnAmountInTheMalas) {
  const Position falta{.moves = "0:falta_envido 1:quiero", .scores = {3, 11}};
  EXPECT_EQ(scores_after(falta, "target = 30 \n falta = 'leader'"), (Scores{22, 11}));
  EXPECT_EQ(scores_after(falta, "target = 30 \n falta = 'malas_15'"), (Scores{15, 11}));
  EXPECT_EQ(scores_after(falta, "target = 30 \n falta = 'malas_match'"), (Scores{30, 11}));
  EXPECT_EQ(scores_after(falta, "falta = 'malas_match'"), (Scores{7, 11}));
  EXPECT_EQ(scores_after(falta, "falta = 'match'"), (Scores{15, 11}));
}

TEST(TrucoRules, FromATargetOf18TheMalasAreItsLowerHalfRoundedUp) {
  const auto after_falta = [](Scores scores, std::string_view options) {
    return scores_after({.moves = "0:falta_envido 1:quiero", .scores = scores}, options);
  };
  EXPECT_EQ(after_falta({3, 8}, "target = 17 \n falta = 'malas_15'"), (Scores{12, 8}));
  EXPECT_EQ(after_falta({3, 8}, "target = 18 \n falta = 'malas_15'"), (Scores{9, 8}));
  EXPECT_EQ(after_falta({3, 9}, "target = 18 \n falta = 'malas_15'"), (Scores{12, 9}));
  EXPECT_EQ(after_falta({3, 12}, "target = 25 \n falta = 'malas_15'"), (Scores{13, 12}));
  EXPECT_EQ(after_falta({3, 19}, "target = 40 \n falta = 'malas_match'"), (Scores{40, 19}));
  EXPECT_EQ(after_falta({3, 20}, "target = 40 \n falta = 'malas_match'"), (Scores{23, 20}));
  EXPECT_EQ(after_falta({0, 2}, "target = 5"), (Scores{3, 2}));
}

TEST(TrucoRules, TheLongestHandIsPlayedOut) {
  const Position longest{.mano = "7o 6o 4c",
                         .pie = "5e 4e 12b",
                         .moves =
                             "0:envido 1:envido 0:real_envido 1:falta_envido 0:no_quiero 0:truco 1:quiero 0:7o "
                             "1:retruco 0:quiero 1:4e 0:vale_cuatro 1:quiero 0:4c 1:12b 1:5e 0:6o"};
  EXPECT_EQ(words(longest.moves).size(), Hand::most_moves);
  EXPECT_EQ(scores_after(longest), (Scores{4, 7}));
}

TEST(TrucoRules, DealsDependOnTheSeedAndNotOnThePlay) {
  const Rules rules;
  Truco folding(rules, 5);
  Truco declining(rules, 5);
  for (int hand = 0; hand < 6; ++hand) {
    for (const Seat seat : {0, 1}) EXPECT_EQ(folding.view(seat).dealt, declining.view(seat).dealt);
    const Seat mano = folding.due().first();
    folding.play(mano, Move::mazo);
    declining.play(mano, Move::truco);
    declining.play(other(mano), Move::no_quiero);
    EXPECT_EQ(folding.due(), SeatSet::only(other(mano)));
  }
}

TEST(TrucoRules, EveryCardAndEitherManoComeUpEquallyOften) {
  const Rules rules;
  std::map<Card, int> dealt;
  int first_manos = 0;
  for (int seed = 0; seed < 20'000; ++seed) {
    const View view = Truco(rules, seed).view(1);
    first_manos += view.hand.mano();
    for (const Card card : view.dealt) ++dealt[card];
  }
  EXPECT_NEAR(first_manos, 10'000, 300);  // each bound is a little over four standard deviations
  for (const auto& [card, count] : dealt) EXPECT_NEAR(count, 1500, 160) << name_of(card);
}

TEST(TrucoRules, StatisticsCountASeatsOwnCalls) {
  const Rules rules;
  const Truco game = Position{.moves = "0:truco 1:envido 0:real_envido 1:no_quiero 1:quiero 0:mazo"}.under(rules);
  std::vector<double> totals(Truco::stat_names(rules).size());
  game.add_stats(0, totals);
  EXPECT_THAT(totals, ::testing::ElementsAre(2, 1, 1, 0, 0, 1));
}

TEST(TrucoRefusals, AnIllegalMoveIsRefusedWithItsReason) {
  EXPECT_THAT(refusal_of("1:5e"), HasSubstr("seat 0's turn"));
  EXPECT_THAT(refusal_of("0:5e"), HasSubstr("does not hold 5e"));
  EXPECT_THAT(refusal_of("0:7o 1:5e 0:7o"), HasSubstr("already been played"));
  EXPECT_THAT(refusal_of("0:quiero"), HasSubstr("no call to answer"));
  EXPECT_THAT(refusal_of("0:contraflor"), HasSubstr("no flor"));
  EXPECT_THAT(refusal_of("0:retruco"), HasSubstr("next level is truco"));
  EXPECT_THAT(refusal_of("0:truco 1:mazo"), HasSubstr("a call is waiting"));
  EXPECT_THAT(refusal_of("0:real_envido 1:envido"), HasSubstr("falta_envido, quiero, no_quiero"));
  EXPECT_THAT(refusal_of("0:truco 1:quiero 0:retruco"), HasSubstr("only the side that accepted"));
  EXPECT_THAT(refusal_of("0:truco 1:quiero 0:envido"), HasSubstr("once a truco is accepted"));
  EXPECT_THAT(refusal_of("0:7o 1:5e 0:envido"), HasSubstr("first trick"));
  EXPECT_THAT(refusal_of("0:7o 1:truco 0:envido", "envido_first = 'unplayed'"), HasSubstr("has played a card"));
  EXPECT_THAT(refusal_of("0:falta_envido 1:quiero 0:7o"), HasSubstr("match is over"));
  EXPECT_THAT(refusal_of("0:8e"), HasSubstr("neither a card"));
}

TEST(TrucoRefusals, ABadRecordNamesTheMoveOrKeyAtFault) {
  const auto complaint = [](const std::string& keys) {
    return error_of([&] { replayed(R"({"game":"truco",)" + keys + '}'); });
  };
  const auto start = [&](const std::string& json) { return complaint(R"("moves":[],"start":)" + json); };
  EXPECT_THAT(complaint(R"("start":{"mano":0},"moves":["0:truco","1:mazo"])"), HasSubstr("move 2 '1:mazo'"));
  EXPECT_THAT(complaint(R"("moves":["2:truco"])"), HasSubstr("no seat 2"));
  EXPECT_THAT(complaint(R"("moves":[],"until":3)"), HasSubstr("no 'until'"));
  EXPECT_THAT(start(R"({"scores":[15,0]})"), HasSubstr("from 0 to 14"));
  EXPECT_THAT(start(R"({"scores":[1]})"), HasSubstr("'scores' must be a list of 2"));
  EXPECT_THAT(start(R"({"mano":2})"), HasSubstr("'mano'"));
  EXPECT_THAT(start(R"({"stock":[]})"), HasSubstr("'stock' is not a known key"));
  EXPECT_THAT(start(R"({"hands":[["1e","2e","3e"],["1b","2b","1e"]]})"), HasSubstr("1e appears twice"));
  EXPECT_THAT(start(R"({"hands":[["1e","2e","3e"],["1b","2b"]]})"), HasSubstr("list of 3"));
  EXPECT_THAT(start(R"({"hands":[["1e","2e","3e"],["1b","2b","mazo"]]})"), HasSubstr("'mazo' is not a card"));
}

TEST(TrucoRefusals, ABadOptionNamesItsLineAndKey) {
  EXPECT_THAT(error_of([] { rules_of<Truco>("target = 4"); }), HasSubstr("test.toml:1: 'target' must be from 5 to 40"));
  EXPECT_THAT(error_of([] { rules_of<Truco>("target = 41"); }), HasSubstr("'target' must be from 5 to 40"));
  EXPECT_THAT(error_of([] { rules_of<Truco>("players = 3"); }), HasSubstr("'players' must be 2 or 4, not 3"));
  EXPECT_THAT(error_of([] { rules_of<Truco>("senas = true"); }), HasSubstr("only for Truco in pairs: set players = 4"));
  EXPECT_EQ(rules_of<Truco>("players = 2"), Rules());
  EXPECT_THAT(error_of([] { rules_of<Truco>("falta = 'all'"); }), HasSubstr("one of leader, malas_match"));
}

}  // namespace
}  // namespace palestra::test
