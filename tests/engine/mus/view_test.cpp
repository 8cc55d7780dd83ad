// What a seat may know, and what a network makes of it.
#include "tests/engine/mus/position.hpp"

namespace palestra::test {
namespace {

using namespace mus;

constexpr HouseRules with_senas{.senas = true};
constexpr const char* all_varied =
    "vary = ['kings', 'target', 'mus_corrido', 'real31', 'deje', 'answer_order', 'discard_order', 'senas']";

std::vector<std::uint8_t> observed(const View& view) {
  std::vector<std::uint8_t> bytes(Mus::encoding({}).dense);
  Mus::observe(view, bytes);
  return bytes;
}

std::vector<std::string> unmasked(const View& view) {
  std::vector<std::uint8_t> mask(Mus::choices);
  Mus::mask_choices(view, mask);
  std::vector<std::string> moves;
  for (Action action; action.choice < Mus::choices; ++action.choice) {
    if (mask[action.choice] != 0) moves.push_back(name_of(*Mus::move_of(view, action)));
  }
  return moves;
}

bool same_to(Seat seat, const Mus& one, const Mus& another) {
  return Mus::write_view(one.view(seat)) == Mus::write_view(another.view(seat)) &&
         observed(one.view(seat)) == observed(another.view(seat));
}

TEST(MusSenas, ASeatLearnsOfASignOnlyIfItWasLooking) {
  const std::string on_to_chica = "1:sin_sena, 2:sin_sena, 3:sin_sena," + all_pass + no_signs;
  std::array<int, 2> cases{};
  for (int seed = 0; seed < 100; ++seed) {
    Mus silent = Deal{.moves = "0:corto", .house = with_senas}.game(seed);
    Mus winking = silent;
    play(silent, "0:sin_sena");
    play(winking, "0:sena 31");
    for (const Seat seat : {1, 2, 3}) EXPECT_TRUE(same_to(seat, silent, winking)) << "while the window is open";
    for (Mus* game : {&silent, &winking}) play(*game, on_to_chica);
    for (const Seat seat : {1, 2, 3}) {
      const bool looking = winking.view(seat).hand.gazes(Lance::grande)[seat] == 0;
      EXPECT_EQ(winking.view(seat).signs.by(0).contains(Sign::treinta_y_una), looking);
      EXPECT_EQ(same_to(seat, silent, winking), !looking);
      ++cases[looking ? 1 : 0];
    }
  }
  EXPECT_GT(std::ranges::min(cases), 30);
}

TEST(MusSenas, APersonMayChooseWhereToLook) {
  const Mus game = Deal{.moves = "0:corto, 1:mira 0, 2:mira mesa, 0:sena 31, 1:sin_sena, 2:sin_sena, 3:sin_sena",
                        .house = with_senas}
                       .game();
  EXPECT_EQ(game.view(1).signs.by(0).total, Sign::treinta_y_una);
  EXPECT_TRUE(game.view(2).signs.by(0).empty());
}

TEST(MusSenas, GazesFallAsTheRulesSay) {
  constexpr int windows = 10'000;
  double partner = 0;
  double partner_alone = 0;
  double anybody = 0;
  for (int seed = 0; seed < windows; ++seed) {
    Mus game({.house = with_senas}, seed);
    game.play(game.due().first(), {Act::corto});
    const SeatSet watchers = game.view(0).watchers();
    partner += watchers.contains(2) ? 1 : 0;
    partner_alone += watchers == SeatSet::only(2) ? 1 : 0;
    anybody += watchers.empty() ? 0 : 1;
  }
  EXPECT_NEAR(partner / windows, 0.4, 0.02);
  EXPECT_NEAR(partner_alone / windows, 0.256, 0.02);
  EXPECT_NEAR(anybody / windows, 0.616, 0.02);
}

TEST(MusSenas, TheyNeverChangeTheDeals) {
  const auto second_hand = [](const HouseRules& house) {
    Mus game({.house = house}, 5);
    game.play(game.due().first(), {Act::corto});
    while (game.hands_finished() == 0) {
      game.play(game.due().first(), {game.view(0).hand.phase() == Phase::senas ? Act::sin_sena : Act::paso});
    }
    return game.view(0).cards.held;
  };
  EXPECT_EQ(second_hand(with_senas), second_hand({}));
}

TEST(MusView, ParesAreAnnouncedOnlyWhenTheirLanceBegins) {
  Deal with_pair{.moves = "0:corto," + all_pass + "0:paso, 1:paso, 2:paso"};
  Deal without = with_pair;
  without.hands[1] = "1c 7c 4o 5o";
  EXPECT_TRUE(same_to(0, with_pair.game(), without.game()));
  with_pair.moves += ", 3:paso";
  const Json json = Mus::write_view(with_pair.view());
  EXPECT_EQ(json["pares"], Json({0, 1}));
  EXPECT_FALSE(json.contains("juego"));
}

TEST(MusView, OthersDiscardsAreCounts) {
  const Mus game = Deal{.moves = all_mus + "0:descarte 11o 1o, 1:descarte 5o"}.game();
  const Json moves = Mus::write_view(game.view(1))["moves"];
  EXPECT_EQ(moves[4], "0:descarte 2");
  EXPECT_EQ(moves[5], "1:descarte 5o");
}

TEST(MusView, OneWrittenByHandGivesTheCardsHeldAndTheSignsSeen) {
  const Json json = parse_json(R"({
      "seat": 1, "mano": 0, "scores": [3, 7], "hand": ["5o", "4o", "2o", "1c"], "draws": [["12b"]],
      "moves": ["0:mus", "1:mus", "2:mus", "3:mus", "0:descarte 2", "1:descarte 5o", "2:descarte 4", "3:descarte 1",
                "0:corto", "0:paso"],
      "windows": {"grande": {"gazes": [2, 3, "mesa", 1], "signs": [null, "dos_ases", null, "31"]}}})");
  const View view = Mus::read_view({.house = with_senas}, json);
  EXPECT_EQ(view.cards.held, cards_of("12b 4o 2o 1c"));
  EXPECT_EQ(view.signs.by(3).total, Sign::treinta_y_una);
  EXPECT_EQ(view.hand.thrown(2), 4);
}

TEST(MusView, AnImpossibleViewIsRefusedWithTheCause) {
  const auto complaint = [](const char* changes, const Rules& rules = {}) {
    Json json = parse_json(R"({"seat":1,"mano":0,"scores":[3,7],"hand":["1c","2o","4o","5o"],"moves":["0:mus"]})");
    json.merge_patch(parse_json(changes));
    return error_of([&] { Mus::read_view(rules, json); });
  };
  EXPECT_THAT(complaint(R"({"hand":["1c","1c","4o","5o"]})"), HasSubstr("1c appears twice"));
  EXPECT_THAT(complaint(R"({"scores":[40,0]})"), HasSubstr("scores"));
  EXPECT_THAT(complaint(R"({"moves":[]})"), HasSubstr("it is seat 0's turn"));
  EXPECT_THAT(complaint(R"({"moves":["0:corto","0:envido 1"]})"), AllOf(HasSubstr("move 2"), HasSubstr("at least 2")));
  EXPECT_THAT(complaint(R"({"pares":[1]})"), HasSubstr("not been announced"));
  EXPECT_THAT(complaint("{}", rules_of<Mus>(all_varied)), HasSubstr("in_force"));
  EXPECT_THAT(complaint(R"({"moves":["0:corto","0:paso"],
                            "windows":{"grande":{"gazes":[2,3,0,1],"signs":["31",null,null,null]}}})",
                        {.house = with_senas}),
              HasSubstr("seat 1 was not looking at seat 0"));
}

TEST(MusActions, EqualRanksGiveOneDiscardEach) {
  // Of two kings, none, one or both go, with or without each other card; but something must.
  EXPECT_EQ(unmasked(Deal{.moves = all_mus}.view()).size(), 3 * 2 * 2 - 1);
}

TEST(MusActions, RaisesStopOnceTheStakeWouldEndTheGameForEitherTeam) {
  EXPECT_EQ(unmasked(Deal{.moves = "0:corto, 0:envido 10", .scores = {35, 30}}.view()),
            split("quiero, no_quiero, ordago", ','));
  EXPECT_EQ(
      unmasked(Deal{.moves = "0:corto, 0:envido 9", .scores = {35, 30}}.view()),
      split("quiero, no_quiero, envido 2, envido 3, envido 4, envido 5, envido 8, envido 10, envido 20, ordago", ','));
}

TEST(MusEncoder, TiesCountForAndAgainstAPercentile) {
  // 8384 of the 24444 hands with juego have 31.
  const Holding holding = holding_of("12o 12e 11o 1o");
  EXPECT_NEAR(holding.percentile[Lance::juego] + holding.tie_margin[Lance::juego], 255, 1);
  EXPECT_NEAR(holding.percentile[Lance::juego] - holding.tie_margin[Lance::juego], 255 * (1 - 8384 / 24444.0), 2);
}

TEST(MusEncoder, ASignMeansTheMeanOfTheHandsThatMakeIt) {
  const HouseRules house;
  const Ranking& ranking = Ranking::under(house);
  // 3486 of the 51710 hands with pares are duples, and they are the best.
  EXPECT_NEAR(ranking.mean_percentile({.pares = Sign::duples}, Lance::pares), 255 * (1 - 3486 / 51710.0 / 2), 2);
  EXPECT_NEAR(ranking.mean_percentile({}, Lance::grande), 128, 1);
  EXPECT_EQ(ranking.mean_percentile({.total = Sign::ciego}, Lance::juego), 0);
}

TEST(MusEncoder, SuitsAndTheOrderOfTheDealMeanNothing) {
  Deal other_suits;
  other_suits.hands[0] = "2b 3c 11b 12b";
  EXPECT_EQ(observed(other_suits.view()), observed(Deal{}.view()));
}

TEST(MusEncoder, EveryInputVariesAndNoneIsWrittenPastTheEnd) {
  const Rules rules = rules_of<Mus>(all_varied);
  const Encoding encoding = Mus::encoding(rules);
  ASSERT_EQ(encoding.dense, Mus::encoding({}).dense);
  std::vector<std::uint8_t> lowest(encoding.dense + encoding.hidden + 2, full_scale);
  std::vector<std::uint8_t> highest(lowest.size());
  Random random(1);
  for (int seed = 0; seed < 10'000; ++seed) {  // enough to deal four aces, and the real 31
    for (Mus game(rules, seed); !game.due().empty();) {
      const View view = game.view(game.due().first());
      std::vector<std::uint8_t> bytes(lowest.size());
      Mus::observe(view, std::span(bytes).first(encoding.dense));
      game.observe_hidden(view.seat, std::span(bytes).subspan(encoding.dense + 1, encoding.hidden));
      std::ranges::transform(bytes, lowest, lowest.begin(), std::ranges::min);
      std::ranges::transform(bytes, highest, highest.begin(), std::ranges::max);
      // Mostly passing, so that games reach the later lances.
      const bool passes = !game.refusal(view.seat, {Act::paso}) && random.chance(0.8);
      const Move move = passes ? Move{Act::paso} : Mus::random_move(view, random);
      game.play(view.seat, move.act == Act::quiero && view.hand.betting().ordago ? Move{Act::no_quiero} : move);
    }
  }
  for (int input = 0; input < std::ssize(lowest); ++input) {
    const bool spare = input == encoding.dense || input == std::ssize(lowest) - 1;
    EXPECT_EQ(highest[input] > lowest[input], !spare) << "input " << input;
  }
}

}  // namespace
}  // namespace palestra::test
