#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/clash/clash.hpp"
#include "engine/mus/mus.hpp"
#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/truco.hpp"
#include "tests/support/support.hpp"

namespace palestra {
namespace {

using mus::Mus;
using test::rules_of;
using truco::Truco;
using truco::pairs::Pairs;

/// Plays seeded matches at random, and shows each move with the positions before and after it.
template <class G>
void at_every_move(std::string_view toml, int matches, const auto& visit) {
  const auto rules = rules_of<G>(toml);
  for (int seed = 0; seed < matches && !::testing::Test::HasFailure(); ++seed) {
    G game(rules, seed);
    for (Random random(seed); !game.due().empty();) {
      const G before = game;
      const Seat mover = game.due().first();
      game.play(mover, G::random_move(game.view(mover), random));
      visit(before, mover, game);
    }
  }
}

template <class G>
void expect_no_secrets(std::string_view toml, int matches) {
  Random random(1);
  bool others_noticed = false;
  at_every_move<G>(toml, matches, [&](const G& /*before*/, Seat /*mover*/, const G& game) {
    const Seat seat = random.below(G::info.seats);
    G changed = game;
    changed.resample_hidden(seat, random);
    EXPECT_EQ(changed.scene(seat), game.scene(seat));
    others_noticed = others_noticed || changed.scene(seat ^ 1) != game.scene(seat ^ 1);
  });
  EXPECT_TRUE(others_noticed);
}

/// A terminal tells only the lines that it has not told, so a hand's news may only grow.
template <class G>
void expect_growing_news(std::string_view toml) {
  at_every_move<G>(toml, 50, [](const G& before, Seat /*mover*/, const G& after) {
    const Json earlier = before.scene(0);
    const Json later = after.scene(0);
    const Json& told = earlier["text"]["news"];
    const Json& now = later["text"][later["number"] == earlier["number"] ? "news" : "last"];
    EXPECT_EQ(std::ranges::mismatch(told, now).in1, told.end()) << told << now;
  });
}

template <class G>
void expect_silent_answers() {
  int answers = 0;
  at_every_move<G>("senas = true", 30, [&](const G& before, Seat mover, const G& after) {
    const SeatSet others = before.due().without(mover);
    if (others.empty() || after.due().without(mover) != others) return;
    ++answers;
    for (const Seat seat : partners::everybody.without(mover)) EXPECT_EQ(after.scene(seat), before.scene(seat));
  });
  EXPECT_GT(answers, 30);
}

template <class G>
G played(const typename G::Rules& rules, std::string_view start, std::initializer_list<std::string_view> moves) {
  G game(rules, 1, parse_json(start));
  for (const std::string_view move : moves) game.play(game.due().first(), G::parse_move(move));
  return game;
}

TEST(Scene, OfTrucoDoesNotChangeWithWhatIsHidden) { expect_no_secrets<Truco>("vary = ['flor']", 200); }
TEST(Scene, OfPairsDoesNotChangeWithWhatIsHidden) { expect_no_secrets<Pairs>("flor = true\nvary = ['senas']", 30); }
TEST(Scene, OfMusDoesNotChangeWithWhatIsHidden) { expect_no_secrets<Mus>("senas = true\ngames_to_win = 2", 40); }
TEST(Scene, OfClashDoesNotChangeWithWhatIsHidden) { expect_no_secrets<Clash>("match_seconds = 40", 3); }

TEST(Scene, OfTrucoOnlyAddsToAHandsNews) { expect_growing_news<Truco>("flor = true"); }
TEST(Scene, OfPairsOnlyAddsToAHandsNews) { expect_growing_news<Pairs>("flor = true\nsenas = true"); }
TEST(Scene, OfMusOnlyAddsToAHandsNews) { expect_growing_news<Mus>("senas = true"); }

TEST(Scene, DoesNotShowThatAnotherSeatHasAnsweredASignWindow) { expect_silent_answers<Mus>(); }
TEST(Scene, DoesNotShowThatAnotherSeatOfAPairHasSigned) { expect_silent_answers<Pairs>(); }

TEST(Scene, DoesNotShowAClashPlayBeforeItsStepRuns) {
  at_every_move<Clash>("match_seconds = 20", 1, [](const Clash& before, Seat mover, const Clash& after) {
    EXPECT_EQ(after.scene(1) == before.scene(1), mover == 0);
  });
}

TEST(Scene, LeavesOutHiddenElixir) {
  const auto open = rules_of<Clash>();
  const auto hidden = rules_of<Clash>("hide_enemy_elixir = true");
  EXPECT_EQ(Clash(open, 1).scene(0)["enemy_elixir"], 5);
  EXPECT_EQ(Clash(hidden, 1).scene(0)["enemy_elixir"], nullptr);
}

TEST(Scene, PutsEachClashSeatAtTheBottom) {
  const auto rules = rules_of<Clash>();
  Clash game(rules, 1);
  game.play(0, clash::Move::wait());
  game.play(1, clash::Move::play(0, {.column = 3, .row = 14}));
  const Json own = game.scene(1)["plays"].at(0);
  const Json enemy = game.scene(0)["plays"].at(0);
  EXPECT_EQ(Json({own["own"], own["x"], own["y"]}), Json({true, 3500, 14500}));
  EXPECT_EQ(Json({enemy["own"], enemy["x"], enemy["y"]}), Json({false, 14500, 17500}));
}

TEST(Scene, ShowsHowTheLastTrucoHandEndedButNotTheCardsThatWereFolded) {
  const auto rules = rules_of<Truco>();
  const auto game = played<Truco>(rules, R"({"mano": 0, "hands": [["7o", "6o", "3c"], ["5e", "4e", "12b"]]})",
                                  {"envido", "quiero", "3c", "12b", "truco", "quiero", "7o", "mazo"});
  const Json last = game.scene(0)["last"];
  EXPECT_EQ(last["seats"], parse_json(R"([{"played": ["3c", "7o"], "cards": 1, "envido": 33, "flor": false,
                                           "shown": ["6o"]},
                                          {"played": ["12b"], "cards": 2, "envido": null, "flor": false, "shown": []}])"));
  EXPECT_EQ(last["takers"], parse_json("[0]"));
  EXPECT_EQ(last["result"], parse_json(R"({"seat": 0, "points": 2})"));
  EXPECT_THAT(last.dump(), ::testing::Not(::testing::ContainsRegex("5e|4e")));
}

/// What each seat shows of the first hand, which the moves must end.
Json shown_after(std::string_view toml, std::string_view hands, std::initializer_list<std::string_view> moves) {
  const auto rules = rules_of<Truco>(toml);
  const Json scene = played<Truco>(rules, concat(R"({"mano": 0, "hands": )", hands, '}'), moves).scene(1);
  const Json& seats = (scene["over"] == true ? scene : scene["last"])["seats"];
  return Json::array({seats[0]["shown"], seats[1]["shown"]});
}

TEST(Scene, ShowsOnlyTheUnplayedCardsThatMakeAWinningEnvido) {
  const std::string_view pair = R"([["7o", "3c", "6o"], ["5e", "4e", "12b"]])";
  EXPECT_EQ(shown_after("", pair, {"envido", "quiero", "mazo"}), parse_json(R"([["7o", "6o"], []])"));
  EXPECT_EQ(shown_after("", pair, {"falta_envido", "quiero"}), parse_json(R"([["7o", "6o"], []])"));
  EXPECT_EQ(shown_after("", pair, {"envido", "no_quiero", "mazo"}), parse_json("[[], []]"));
  const std::string_view no_pair = R"([["2o", "3c", "1e"], ["4b", "6e", "12c"]])";
  EXPECT_EQ(shown_after("", no_pair, {"envido", "quiero", "mazo"}), parse_json(R"([[], ["6e"]])"));
  // Either figure makes the 27, and one is on the table.
  const std::string_view either = R"([["7o", "10o", "11o"], ["4b", "6e", "12c"]])";
  EXPECT_EQ(shown_after("", either, {"envido", "quiero", "11o", "mazo"}), parse_json(R"([["7o"], []])"));
}

TEST(Scene, ShowsTheWinningFlorAndNotTheLosingOne) {
  const std::string_view two = R"([["1o", "2o", "3o"], ["5e", "6e", "7e"]])";
  EXPECT_EQ(shown_after("flor = true", two, {"quiero", "mazo"}), parse_json(R"([[], ["5e", "6e", "7e"]])"));
  EXPECT_EQ(shown_after("flor = true", two, {"no_quiero", "2o", "mazo"}), parse_json(R"([["1o", "3o"], []])"));
}

TEST(Scene, ShowsNoEnvidoBeforeTheHandEnds) {
  const auto rules = rules_of<Truco>();
  const auto game = played<Truco>(rules, R"({"mano": 0, "hands": [["7o", "6o", "3c"], ["5e", "4e", "12b"]]})",
                                  {"envido", "quiero", "3c"});
  EXPECT_THAT(game.scene(1).dump(), ::testing::Not(::testing::ContainsRegex("7o|6o")));
}

TEST(Scene, GivesAWaitingTrucoCallItsStakes) {
  const auto rules = rules_of<Truco>();
  EXPECT_EQ(played<Truco>(rules, R"({"mano": 0})", {"truco", "retruco"}).scene(1)["call"],
            parse_json(R"({"name": "retruco", "seat": 1, "accepted": 3, "declined": 2})"));
  EXPECT_EQ(played<Truco>(rules, R"({"mano": 0})", {"truco", "envido", "real_envido"}).scene(1)["call"],
            parse_json(R"({"name": "real_envido", "seat": 0, "accepted": 5, "declined": 2})"));
}

TEST(Scene, TakesMusDiscardsOutOfTheHandUntilTheyAreReplaced) {
  const auto rules = rules_of<Mus>();
  const auto game = played<Mus>(rules, R"({"mano": 0, "hands": [["12o", "7o", "5o", "4o"], ["12c", "7c", "5c", "4c"],
                                                              ["12e", "7e", "5e", "4e"], ["12b", "7b", "5b", "4b"]]})",
                                {"mus", "mus", "mus", "mus", "descarte 7o 5o 4o"});
  EXPECT_EQ(game.scene(0)["hand"], parse_json(R"(["12o"])"));
  EXPECT_EQ(game.scene(1)["seats"][0]["cards"], 1);
  EXPECT_EQ(game.scene(1)["seats"][1]["cards"], 4);
}

TEST(Scene, ListsAMusCountThatAddsUpToTheNewScores) {
  int counts = 0;
  at_every_move<Mus>("", 300, [&](const Mus& before, Seat /*mover*/, const Mus& after) {
    if (after.hands_finished() == before.hands_finished()) return;
    const Json scene = after.scene(0);
    mus::Scores scores = after.showdown()->scores_before;
    for (const Json& lance : scene["last"]["lances"]) {
      if (lance["state"] == "refused") scores[lance["team"].get<Team>()] += lance["forfeit"].get<int>();
    }
    for (const Json& paid : scene["last"]["count"]) {
      if (paid["tantos"].is_null()) {
        EXPECT_EQ(paid["team"], scene["winner"]);
      } else {
        scores[paid["team"].get<Team>()] += paid["tantos"].get<int>();
        ++counts;
      }
    }
    EXPECT_EQ(scene["scores"], Json({std::min(scores[0], 40), std::min(scores[1], 40)}));
  });
  EXPECT_GT(counts, 30);
}

}  // namespace
}  // namespace palestra
