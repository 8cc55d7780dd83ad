#include "policies/bots/clash/ladder/strategist.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "engine/clash/ladder/game/ladder.hpp"
#include "policies/bots/clash/ladder/forecast.hpp"
#include "tests/support/support.hpp"

namespace palestra::clash::ladder {
namespace {

using ::testing::StartsWith;

const GameRules& usual() {
  static const GameRules rules = test::rules_of<Ladder>();
  return rules;
}

/// A minute into a match, with 6 elixir.
View view_with(std::string_view changes) {
  Json json = write_view(View(usual()));
  json.update({{"tick", 1200}, {"elixir", 6}});
  json.erase("ready");
  json.merge_patch(parse_json(changes));
  return Ladder::read_view(usual(), json);
}

std::string move_in(const View& view) {
  Random random;
  return Ladder::write_move(view, Strategist().choose(view, random));
}

TEST(Strategist, SavesElixirWhileNothingHappensAndDoesNotWasteIt) {
  View view = view_with(R"({"hand": ["knight", "musketeer", "fireball", "cannon"]})");
  EXPECT_EQ(move_in(view), "wait");
  view.elixir = usual().most_elixir;
  EXPECT_NE(move_in(view), "wait");
}

TEST(Strategist, DefendsWithACardThatCanHitTheAttacker) {
  EXPECT_THAT(move_in(view_with(R"({"hand": ["knight", "musketeer", "the_log", "valkyrie"],
      "units": [{"side": "enemy", "unit": "balloon", "x": 3500, "y": 15000}]})")),
              StartsWith("musketeer"));
}

TEST(Strategist, SupportsAUnitThatSurvivedItsDefence) {
  const View view = view_with(R"({"hand": ["hog_rider", "cannon", "tesla", "zap"], "elixir": 7,
      "plays": [{"side": "enemy", "card": "golem", "x": 3500, "y": 20000, "tick": 1160}],
      "units": [{"side": "own", "unit": "valkyrie", "x": 14500, "y": 16000}]})");
  EXPECT_THAT(move_in(view), StartsWith("hog_rider 14"));
}

TEST(Strategist, FinishesATowerWithASpell) {
  View view = view_with(R"({"hand": ["knight", "musketeer", "fireball", "cannon"]})");
  view.bodies[tower_index(enemy, Tower::left)].hp = 150;
  Random random;
  const Move move = Strategist().choose(view, random);
  ASSERT_EQ(move.slot, 2);
  Battle battle = battle_at_landing(view);
  battle.play(own, view.card_in(2), move.tile.centre());
  battle.run(3 * ticks_per_second);
  EXPECT_EQ(battle.crowns(own), 1);
}

TEST(Strategist, DoesNotSpendASecondSpellOnWhatTheFirstWillKill) {
  const char* musketeers = R"("hand": ["fireball", null, null, null], "units": [
      {"side": "enemy", "unit": "musketeer", "x": 3500, "y": 18000, "hp": 600, "active_in": 40},
      {"side": "enemy", "unit": "wizard", "x": 4000, "y": 18500, "hp": 600, "active_in": 40}])";
  EXPECT_THAT(move_in(view_with(concat('{', musketeers, '}'))), StartsWith("fireball"));
  EXPECT_EQ(
      move_in(view_with(concat(
          '{', musketeers, R"(, "plays": [{"side": "own", "card": "rocket", "x": 3500, "y": 18000, "tick": 1180}]})"))),
      "wait");
}

TEST(Strategist, CountsTheRivalsElixirFromItsPlays) {
  Ladder game(usual(), 5);
  Random random(5);
  double error = 0;
  int steps = 0;
  for (; !game.due().empty(); ++steps) {
    const double real = static_cast<double>(game.match().player(1).elixir) / usual().one_elixir;
    error += std::abs(estimate_rival_elixir(game.view(0)) - real);
    for (const Seat seat : {0, 1})
      game.play(seat, random.chance(0.1) ? Ladder::random_move(game.view(seat), random) : Move{});
  }
  EXPECT_LT(error / steps, 0.7);
}

}  // namespace
}  // namespace palestra::clash::ladder
