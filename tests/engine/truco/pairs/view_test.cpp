#include <set>

#include "tests/engine/truco/pairs/position.hpp"

namespace palestra::test {
namespace {

/// Why the position's view is refused after this JSON merge patch.
std::string refusal(const PairsPosition& position, std::string_view patch) {
  const auto rules = rules_of<Pairs>(position.rules);
  Json view = Pairs::write_view(position.view());
  EXPECT_EQ(Pairs::write_view(Pairs::read_view(rules, view)), view);
  view.merge_patch(parse_json(patch));
  return error_of([&] { Pairs::read_view(rules, view); });
}

TEST(PairsView, HoldsOnlyTheSeatsCardsAndWhatWasSaid) {
  EXPECT_EQ(Pairs::write_view(PairsPosition{.moves = "0:3c, 1:4e, 2:envido, 3:quiero"}.view()), parse_json(R"(
      {"seat": 2, "mano": 0, "scores": [2, 0], "hand": ["1e", "2b", "10c"],
       "moves": ["0:3c", "1:4e", "2:envido", "3:quiero"], "envido": [33, null, null, null]})"));
}

TEST(PairsView, IsRefusedIfItsMovesCouldNotHaveBeenPlayed) {
  const PairsPosition position{.moves = "0:3c, 1:4e"};
  EXPECT_THAT(refusal(position, R"({"seat": 3})"), HasSubstr("it is seat 2's turn"));
  EXPECT_THAT(refusal(position, R"({"seat": 4})"), HasSubstr("seat"));
  EXPECT_THAT(refusal(position, R"({"moves": ["0:1e", "1:4e"]})"), HasSubstr("1e appears twice"));
  EXPECT_THAT(refusal(position, R"({"moves": ["0:3c", "3:4e"]})"), HasSubstr("move 2 '3:4e': it is seat 1's turn"));
  EXPECT_THAT(refusal(position, R"({"moves": ["0:3c", "1:4e", "2:7e"]})"), HasSubstr("does not hold 7e"));
  EXPECT_THAT(refusal(position, R"({"moves": ["0:truco", "1:no_quiero"]})"), HasSubstr("the hand is over"));
  EXPECT_THAT(refusal(position, R"({"scores": [15, 0]})"), HasSubstr("scores"));
  EXPECT_THAT(refusal(position, R"({"flor": [1]})"), HasSubstr("no flor"));
  EXPECT_THAT(refusal(position, R"({"senas": {}})"), HasSubstr("no señas"));
  EXPECT_THAT(refusal(position, R"({"hands": []})"), HasSubstr("hands"));
}

TEST(PairsView, IsRefusedIfNoDealFitsItsEnvidos) {
  const PairsPosition position{.moves = "0:3c, 1:4e, 2:envido, 3:quiero"};
  EXPECT_THAT(refusal(position, R"({"envido": null})"), HasSubstr("do not fit the moves"));
  EXPECT_THAT(refusal(position, R"({"envido": [33, 29, null, null]})"), HasSubstr("do not fit the moves"));
  EXPECT_THAT(refusal(position, R"({"envido": [15, null, null, null]})"), HasSubstr("no deal fits"));
  // Seat 1 has played a 4, so it cannot have given way to a 3.
  EXPECT_THAT(refusal(position, R"({"envido": [3, null, null, null]})"), HasSubstr("no deal fits"));
  // The seat's own envido is 2.
  EXPECT_THAT(refusal(position, R"({"envido": [20, 21, 30, null]})"), HasSubstr("no deal fits"));
  EXPECT_THAT(refusal(position, R"({"scores": [1, 0]})"), HasSubstr("cannot include what team 0 has won"));
}

TEST(PairsView, IsRefusedIfTwoSeatsWouldNeedTheSameCard) {
  // With the other three sevens in this hand, seat 1's 32 and seat 2's 33 would both need the 7c.
  const PairsPosition position{.hands = {"7e 7b 7o", "7c 5c 1e", "4e 6b 1o", "4b 5o 1c"},
                               .moves = "0:envido, 1:quiero",
                               .rules = "envido_by = 'any'"};
  EXPECT_THAT(refusal(position, R"({"envido": [7, 32, 33, null], "scores": [2, 0]})"), HasSubstr("no deal fits"));
}

TEST(PairsView, IsRefusedIfItsFloresDoNotFit) {
  // 26, 35, 38 and none.
  PairsPosition position{{"1c 2c 3c", "4b 5b 6b", "5o 6o 7o", "1e 2b 3o"}, "", "flor = true"};
  EXPECT_THAT(refusal(position, R"({"flor_best": null})"), HasSubstr("do not fit the moves"));
  EXPECT_THAT(refusal(position, R"({"hand": ["5o", "6o", "7e"]})"), HasSubstr("no deal fits"));
  EXPECT_THAT(refusal(position, R"({"hand": ["10o", "11o", "12o"]})"), HasSubstr("no deal fits"));
  position.moves = "2:quiero";
  EXPECT_THAT(refusal(position, R"({"flor_winner": null})"), HasSubstr("do not fit the moves"));
  EXPECT_THAT(refusal(position, R"({"hand": ["5c", "6c", "7c"]})"), HasSubstr("no deal fits"));
}

TEST(PairsView, IsRefusedIfItListsASignThatIsFalseOrThatTheSeatCouldNotSee) {
  const PairsPosition position{.moves = "0:mira 2, 2:sena 1e, 2:sin_sena, 0:sin_sena, 1:sin_sena, 3:sin_sena",
                               .rules = "senas = true"};
  EXPECT_THAT(refusal(position, R"({"senas": {"signs": [[], ["dos"], [], []]}})"), HasSubstr("cannot have seen"));
  EXPECT_THAT(refusal(position, R"({"senas": {"open": true}})"), HasSubstr("cannot have seen"));
  EXPECT_THAT(refusal(position, R"({"senas": {"signs": [["1b"], [], [], []]}})"), HasSubstr("not true of this hand"));
  EXPECT_THAT(refusal(position, R"({"senas": {"signs": [[], [], ["7o"], []]}})"), HasSubstr("no deal fits"));
  EXPECT_THAT(refusal(position, R"({"senas": {"signs": [[], [], ["dos", "ciego"], []]}})"), HasSubstr("no deal fits"));
  EXPECT_THAT(refusal(position, R"({"senas": {"gazes": [0, 2, 0, 1]}})"), HasSubstr("cannot look at itself"));
  EXPECT_THAT(refusal(position, R"({"senas": {"open": 1}})"), HasSubstr("true or false"));
  EXPECT_THAT(refusal(position, R"({"senas": null})"), HasSubstr("senas"));
}

TEST(PairsView, UnderVariedRulesSaysWhichAreInForce) {
  const auto rules = rules_of<Pairs>("vary = ['target', 'envido_by']");
  std::set<int> targets;
  for (int seed = 0; seed < 2000; ++seed) targets.insert(Pairs(rules, seed).view(0).rules.target);
  EXPECT_EQ(targets.size(), 36);
  const PairsPosition position{.rules = "vary = ['envido_by']"};
  EXPECT_THAT(refusal(position, R"({"in_force": {"senas": true}})"), HasSubstr("changes 'senas'"));
  EXPECT_THAT(refusal(position, R"({"in_force": null})"), HasSubstr("in_force"));
}

TEST(PairsView, GivesTheSameInputsFromEverySeat) {
  const auto inputs = [](const PairsPosition& position) {
    std::vector<std::uint8_t> bytes(Pairs::encoding(rules_of<Pairs>()).dense);
    Pairs::observe(position.view(), bytes);
    return bytes;
  };
  const PairsPosition from_0{.moves = "0:3c, 1:4e, 2:envido, 3:quiero, 2:truco", .scores = {3, 7}};
  const auto& [first, second, third, fourth] = from_0.hands;
  PairsPosition from_1{{fourth, first, second, third}, "1:3c, 2:4e, 3:envido, 0:quiero, 3:truco", "", {7, 3}, 1};
  EXPECT_EQ(inputs(from_1), inputs(from_0));
  from_1.scores = {3, 7};
  EXPECT_NE(inputs(from_1), inputs(from_0));
}

}  // namespace
}  // namespace palestra::test
