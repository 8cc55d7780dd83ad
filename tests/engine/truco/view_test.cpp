#include <set>

#include "tests/engine/truco/position.hpp"

namespace palestra::test {
namespace {

using namespace truco;

constexpr Rules plain;
constexpr Rules with_flor{.flor = true};

Json written(const Position& position, Seat seat, const Rules& rules = plain) {
  return Truco::write_view(position.under(rules).view(seat));
}

std::vector<std::uint8_t> observed(const View& view) {
  std::vector<std::uint8_t> bytes(Truco::encoding(*view.rules).dense);
  Truco::observe(view, bytes);
  return bytes;
}

/// Pie's view after mano has led, with `changes` laid over it.
Json example_view(const std::string& changes = "{}") {
  Json json = parse_json(R"({"rules":{},"seat":1,"mano":0,"scores":[3,7],"hand":["6b","5b","2o"],"moves":["0:4c"]})");
  json.merge_patch(parse_json(changes));
  return json;
}

std::string complaint(const std::string& changes, const Rules& rules = plain) {
  return error_of([&] { Truco::read_view(rules, example_view(changes)); });
}

TEST(TrucoView, ChoicesAreTheHeldCardsFromTheStrongestAndThenTheCalls) {
  const View view = Truco::read_view(plain, example_view());
  std::vector<std::uint8_t> mask(Truco::encoding(plain).choices);
  Truco::mask_choices(view, mask);
  std::vector<std::string> legal;
  for (Action action; action.choice < cards_each + call_count; ++action.choice) {
    if (mask[action.choice] != 0) legal.push_back(name_of(*Truco::move_of(view, action)));
  }
  EXPECT_EQ(legal, words("2o 6b 5b envido real_envido falta_envido truco mazo"));
}

TEST(TrucoView, PieAnnouncesAnEnvidoOnlyWhenItWins) {
  EXPECT_EQ(written({.moves = "0:envido 1:quiero"}, 0)["envido"], parse_json("[33,null]"));
  EXPECT_EQ(written({.mano = "1o 6o 3c", .moves = "0:envido 1:quiero"}, 0)["envido"], parse_json("[27,29]"));
  EXPECT_FALSE(written({.moves = "0:envido 1:no_quiero"}, 0).contains("envido"));
}

TEST(TrucoView, PiesFlorIsHiddenUntilManoHasMoved) {
  const View against_flor = Position{.pie = "5e 4e 12e"}.under(with_flor).view(0);
  const View against_none = Position{}.under(with_flor).view(0);
  EXPECT_TRUE(against_flor.hand == against_none.hand);
  EXPECT_EQ(observed(against_flor), observed(against_none));
  EXPECT_EQ(written({.pie = "5e 4e 12e", .moves = "0:envido"}, 0, with_flor)["flor"], parse_json("[1]"));
}

TEST(TrucoView, TwoFloresComparedShowOnlyWhoWon) {
  const Json json = written({.mano = "1o 2o 3o", .pie = "5e 4e 12e", .moves = "1:contraflor 0:quiero"}, 0, with_flor);
  EXPECT_EQ(json, parse_json(R"({"seat":0,"mano":0,"scores":[0,6],"hand":["1o","2o","3o"],
                                 "moves":["1:contraflor","0:quiero"],"flor":[0,1],"flor_winner":1})"));
  EXPECT_EQ(Truco::write_view(Truco::read_view(with_flor, json)), json);
}

TEST(TrucoView, TheOrderOfTheDealMeansNothingToANetwork) {
  EXPECT_EQ(observed(Position{.mano = "3c 7o 3o"}.under(plain).view(0)),
            observed(Position{.mano = "3o 3c 7o"}.under(plain).view(0)));
}

TEST(TrucoView, EveryInputIsBothOffAndOnAtSomeDecision) {
  enum : std::uint8_t { was_off = 1, was_on = 2, was_between = 4 };
  const Rules unusual{long_match, true, Falta::malas_15, false, EnvidoFirst::unplayed};
  std::vector<int> seen(Truco::encoding(plain).dense);
  EXPECT_LE(seen.size(), 256);
  Random random(1);
  for (const Rules& rules : {plain, unusual, Rules{.falta = Falta::match}, Rules{.falta = Falta::malas_match}}) {
    for (int seed = 0; seed < 8000; ++seed) {
      for (Truco game(rules, seed); !game.due().empty();) {
        const View view = game.view(game.due().first());
        for (int input = 0; const std::uint8_t byte : observed(view)) {
          seen[input++] |= byte == 0 ? was_off : (byte == full_scale ? was_on : was_between);
        }
        game.play(view.seat, Truco::random_move(view, random));
      }
    }
  }
  for (std::size_t input = 0; input < seen.size(); ++input) EXPECT_EQ(seen[input], was_off | was_on) << input;
}

TEST(TrucoView, AMalformedOneIsRefused) {
  EXPECT_THAT(complaint(R"({"hand":null})"), HasSubstr("'hand' is missing"));
  EXPECT_THAT(complaint(R"({"score":1})"), HasSubstr("did you mean 'scores'"));
  EXPECT_THAT(complaint(R"({"seat":2})"), HasSubstr("'seat'"));
  EXPECT_THAT(complaint(R"({"hand":["6b","5b","9o"]})"), HasSubstr("'9o' is not a card"));
  EXPECT_THAT(complaint(R"({"moves":["3:4c"]})"), HasSubstr("no seat 3"));
  EXPECT_THAT(complaint(R"({"envido":[34,null]})"), HasSubstr("from 0 to 33"));
}

TEST(TrucoView, AnImpossibleHistoryIsRefused) {
  EXPECT_THAT(complaint(R"({"scores":[3,15]})"), HasSubstr("from 0 to 14"));
  EXPECT_THAT(complaint(R"({"moves":["0:6b"]})"), HasSubstr("6b appears twice"));
  EXPECT_THAT(complaint(R"({"moves":["0:1e","0:2e","0:3e","0:4e"]})"), HasSubstr("more than three"));
  EXPECT_THAT(complaint(R"({"moves":["0:4c","1:7e"]})"), HasSubstr("move 2 '1:7e': seat 1 does not hold"));
  EXPECT_THAT(complaint(R"({"moves":[]})"), HasSubstr("seat 0's turn"));
  EXPECT_THAT(complaint(R"({"moves":["0:mazo"]})"), HasSubstr("hand is over"));
  EXPECT_THAT(complaint(R"({"scores":[0,7],"moves":["0:envido","1:no_quiero","0:4c"]})"), HasSubstr("'scores'"));
}

TEST(TrucoView, ImpossibleAnnouncementsAreRefused) {
  const std::string accepted = R"({"moves":["0:envido","1:quiero","0:4c"])";
  EXPECT_NO_THROW(Truco::read_view(plain, example_view(accepted + R"(,"envido":[27,31]})")));
  EXPECT_THAT(complaint(accepted + "}"), HasSubstr("envido"));
  EXPECT_THAT(complaint(accepted + R"(,"envido":[27,30]})"), HasSubstr("[27,31]"));
  EXPECT_THAT(complaint(accepted + R"(,"envido":[15,31]})"), HasSubstr("no cards of seat 0"));
  EXPECT_THAT(complaint(accepted + R"(,"envido":[3,31]})"), HasSubstr("no cards of seat 0"));
  EXPECT_THAT(complaint(R"({"envido":[27,31]})"), HasSubstr("do not fit"));
  EXPECT_THAT(complaint(R"({"flor":[0]})"), HasSubstr("no flor"));
  EXPECT_THAT(complaint(R"({"flor":[1]})", with_flor), HasSubstr("do not fit"));
}

TEST(TrucoVary, EverySetOfRulesIsDrawnAndOnlyWhatIsListedChanges) {
  const auto distinct_rules = [](const std::string& toml) {
    const auto rules = rules_of<Truco>(toml);
    std::set<std::string> seen;
    for (int seed = 0; seed < 2000; ++seed) seen.insert(to_toml(Truco(rules, seed).view(0).rules->options()));
    return seen;
  };
  EXPECT_EQ(distinct_rules("vary = ['target', 'flor', 'falta', 'fold_bonus', 'envido_first']").size(), 64);
  EXPECT_THAT(distinct_rules("vary = 'falta'\ntarget = 21"),
              AllOf(::testing::SizeIs(4), ::testing::Each(HasSubstr("target = 21"))));
  EXPECT_THAT(distinct_rules("vary = 'flor'\ntarget = 30"),
              AllOf(::testing::SizeIs(2), ::testing::Each(HasSubstr("target = 30"))));
}

TEST(TrucoVary, AViewMustSayWhichRulesWereDrawnAndCannotChangeOthers) {
  const auto rules = rules_of<Truco>("vary = 'flor'");
  const Truco game(rules, 1);
  Json view = Truco::write_view(game.view(game.due().first()));
  view["in_force"]["target"] = 30;
  EXPECT_THAT(error_of([&] { Truco::read_view(rules, view); }), HasSubstr("changes 'target'"));
  view.erase("in_force");
  EXPECT_THAT(error_of([&] { Truco::read_view(rules, view); }), HasSubstr("'in_force'"));
}

}  // namespace
}  // namespace palestra::test
