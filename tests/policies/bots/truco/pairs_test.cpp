#include <set>

#include "policies/bots/truco/bully.hpp"
#include "policies/bots/truco/muerte.hpp"
#include "tests/engine/truco/pairs/position.hpp"

namespace palestra::test {
namespace {

using namespace truco;
using ::testing::ElementsAre;

Muerte muerte(Level level = Level::normal) {
  config::Reader reader;
  return Muerte(MuerteStyle::read(reader, level));
}

/// Every move that the bot makes, or only every card.
std::set<std::string> moves_of(const auto& bot, const PairsPosition& position, bool only_cards = false) {
  const pairs::View view = position.view();
  std::set<std::string> made;
  Random random(1);
  for (int draw = 0; draw < 500; ++draw) {
    const pairs::AnyMove move = bot.choose(view, random);
    if (!only_cards || is_card(std::get<Move>(move))) made.insert(spelling_of(move));
  }
  return made;
}

TEST(MuerteInPairs, PlaysAgainstTheBestRivalCard) {
  const PairsPosition position{.hands = {"12e 4e 4b", "5e 5b 5o", "6e 6b 6o", "3b 1c 10c"},
                               .moves = "0:12e, 1:5e, 2:6e"};
  EXPECT_THAT(moves_of(muerte(), position, true), ElementsAre("1c"));
}

TEST(MuerteInPairs, PlaysHerLowestCardWhenHerPartnersWins) {
  const PairsPosition position{.hands = {"12e 4e 4b", "2e 5b 5o", "6e 6b 6o", "3b 1c 5c"},
                               .moves = "0:12e, 1:2e, 2:6e"};
  for (const Level level : {Level::easy, Level::normal, Level::hard, Level::expert}) {
    EXPECT_THAT(moves_of(muerte(level), position, true), ElementsAre("5c"));
  }
}

TEST(MuerteInPairs, CountsTheCardsThatHerPartnerSignedWhenJudgingATruco) {
  // Alone, seat 1's strength is 5 x 2 + 3 + 2 = 15. With the two best cards it is 70 + 39 + 4 = 113, or 81 of 100.
  PairsPosition position{.hands = {"12e 6e 6b", "4e 4b 5o", "6c 6o 7c", "1e 1b 4c"}, .rules = "senas = true"};
  const std::string signs = ", 3:sena 1e, 3:sena 1b, 0:sin_sena, 1:sin_sena, 2:sin_sena, 0:truco";
  position.moves = "1:mira 2" + signs;
  EXPECT_THAT(moves_of(muerte(), position), ElementsAre("no_quiero"));
  position.moves = "1:mira 3" + signs;
  EXPECT_THAT(moves_of(muerte(), position), ElementsAre("quiero", "retruco"));
  Json reasons;
  Random random(1);
  muerte().explain(position.view(), random, reasons);
  EXPECT_NEAR(reasons["strength"].get<double>(), 113 / 1.4, 0.001);
}

TEST(MuerteInPairs, SignsOnlyWhenHerPartnerAloneIsLooking) {
  const auto sign = [](const std::string& gazes) {
    return moves_of(muerte(), {.moves = gazes, .rules = "senas = true"});
  };
  EXPECT_THAT(sign("2:mira 0, 1:mira 3, 3:mira 1"), ElementsAre("sena 7o"));
  EXPECT_THAT(sign("2:mira 0, 1:mira 3, 3:mira 1, 0:sena 7o"), ElementsAre("sena tres"));
  EXPECT_THAT(sign("2:mira 0, 1:mira 0, 3:mira 1"), ElementsAre("sin_sena"));
  EXPECT_THAT(sign("2:mira mesa, 1:mira 3, 3:mira 1"), ElementsAre("sin_sena"));
}

TEST(MuerteInPairs, AsAnExpertPressesAHandThatHerLastCardWins) {
  // Team 1 took the first trick, and seat 3 plays last to the third with the 1e.
  const PairsPosition position{.hands = {"4e 3e 2e", "12b 5b 5o", "6e 6b 6o", "1e 4b 4c"},
                               .moves = "0:4e, 1:12b, 2:6e, 3:4b, 1:5b, 2:6b, 3:4c, 0:3e, 0:2e, 1:5o, 2:6o"};
  EXPECT_THAT(moves_of(muerte(Level::expert), position), ElementsAre("truco"));
  EXPECT_THAT(moves_of(muerte(Level::normal), position), ElementsAre("1e"));
}

TEST(BullyInPairs, OpensEnvidoOnlyAsAPie) {
  EXPECT_THAT(moves_of(Bully(), {}), ElementsAre("7o"));
  EXPECT_THAT(moves_of(Bully(), {.moves = "0:7o, 1:4e"}), ElementsAre("real_envido"));
}

TEST(BotsInPairs, MakeOnlyLegalMovesUnderEveryRule) {
  const auto rules = rules_of<Pairs>("vary = ['target', 'flor', 'falta', 'envido_first', 'envido_by', 'senas']");
  const Muerte easy = muerte(Level::easy);
  const Muerte expert = muerte(Level::expert);
  for (int seed = 0; seed < 2000; ++seed) {
    Pairs game(rules, seed);
    for (Random random(seed); !game.due().empty();) {
      const pairs::View view = game.view(game.due().first());
      const std::array moves = {easy.choose(view, random), expert.choose(view, random), Bully::choose(view, random),
                                Pairs::random_move(view, random)};
      for (const pairs::AnyMove& move : moves) ASSERT_EQ(game.refusal(view.seat, move), std::nullopt);
      game.play(view.seat, moves[(view.seat + seed) % moves.size()]);
    }
  }
}

}  // namespace
}  // namespace palestra::test
