#include <set>

#include <nlohmann/json.hpp>

#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/looks.hpp"
#include "engine/clash/ladder/names.hpp"
#include "tests/support/support.hpp"

namespace palestra::clash::ladder {
namespace {

using test::rules_of;

/// Seat 0 holds a building, whose zone a building underground would change.
constexpr const char* quick_start =
    "match.opening_wait_seconds = 0\nelixir.start = 10\nstep_seconds = 0.05\n"
    "seat0.deck = 'cannon,tesla,mortar,x_bow,tombstone,knight,zap,giant'\n"
    "seat1.deck = 'miner,goblin_drill,poison,knight,zap,giant,bats,rocket'\n";

void step(Ladder& game, std::string_view rival_move = "wait") {
  game.play(1, Ladder::read_move(game.view(1), rival_move));
  game.play(0, {});
}

Ladder where_the_rival_holds(const GameRules& rules, std::string_view card) {
  for (std::uint64_t seed = 0;; ++seed) {
    Ladder game(rules, seed);
    if (std::ranges::count(game.match().player(1).hand, find_card(*rules.set, card)) > 0) return game;
  }
}

/// Plays the rival's move, and runs until seat 0's scene differs from that of a match without it.
Ladder once_it_shows(const GameRules& rules, const std::string& card, const std::string& tile) {
  Ladder quiet = where_the_rival_holds(rules, card);
  Ladder game = quiet;
  step(game, card + ' ' + tile);
  step(quiet);
  EXPECT_NE(game.scene(1), quiet.scene(1));
  while (game.frames() < 200 && game.scene(0) == quiet.scene(0)) {
    step(game);
    step(quiet);
  }
  return game;
}

std::set<std::string> cards_named_in(const Json& scene) {
  std::set<std::string> named{scene["next_card"].get<std::string>()};
  for (const char* list : {"hand", "taps", "plays", "spells"}) {
    for (const Json& item : scene[list]) {
      if (!item["card"].is_null()) named.insert(item["card"].get<std::string>());
    }
  }
  return named;
}

std::set<std::string> keys_of(const Json& object) {
  std::set<std::string> keys;
  for (const auto& item : object.items()) keys.insert(item.key());
  return keys;
}

TEST(LadderScene, IsTheSameWhateverTheRivalsDeck) {
  const GameRules hog = rules_of<Ladder>("seat1.deck = 'hog'");
  const GameRules golem = rules_of<Ladder>("seat1.deck = 'golem'");
  EXPECT_EQ(Ladder(hog, 1).scene(0), Ladder(golem, 1).scene(0));
  EXPECT_NE(Ladder(hog, 1).scene(1), Ladder(golem, 1).scene(1));
}

TEST(LadderScene, ShowsNeitherTheRivalsWaitingTapNorTheElixirThatItCost) {
  const GameRules rules = rules_of<Ladder>(std::string(quick_start) + "match.play_delay_seconds = 1.1");
  const Ladder game = once_it_shows(rules, "knight", "3 10");
  EXPECT_EQ(game.frames(), 23);
  EXPECT_EQ(game.scene(0)["plays"], parse_json(R"([{"card":"knight","own":false,"x":14500,"y":21500,"frame":22}])"));
}

TEST(LadderScene, ShowsNothingOfTheRivalsBurrowerUntilItComesUp) {
  const GameRules rules = rules_of<Ladder>(quick_start);
  for (const char* card : {"miner", "goblin_drill"}) {
    const Ladder game = once_it_shows(rules, card, "9 22");
    const Body& burrower = game.match().battle().bodies[tower_count];
    EXPECT_GT(game.frames(), ticks_per_second) << card;
    EXPECT_NE(burrower.motion, Motion::burrowing) << card;
    const Json scene = game.scene(0);
    EXPECT_EQ(scene["bodies"].back()["kind"], card);
    EXPECT_EQ(scene["plays"].at(0)["card"], card);
  }
}

TEST(LadderScene, ListsASpellUntilItsWorkIsDone) {
  const GameRules rules = rules_of<Ladder>(quick_start);
  Ladder game = once_it_shows(rules, "poison", "3 25");
  const Json spells = game.scene(0)["spells"];
  ASSERT_EQ(spells.size(), 1);
  EXPECT_EQ(spells[0]["ends"], 8 * ticks_per_second);
  while (game.frames() < spells[0]["ends"]) step(game);
  EXPECT_EQ(game.scene(0)["spells"], spells);
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) step(game);
  EXPECT_EQ(game.scene(0)["spells"], Json::array());
}

TEST(LadderScene, DescribesOnlyTheCardsThatItNamesAndIgnoresTheRivalsHand) {
  const GameRules rules =
      rules_of<Ladder>("seat0.deck = 'random'\nseat1.deck = 'random'\nmatch = { seconds = 60, overtime_seconds = 0 }");
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    for (Ladder game(rules, seed); !game.due().empty() && !HasFailure();) {
      const Seat seat = game.due().first();
      const Json scene = game.scene(seat);
      EXPECT_EQ(keys_of(scene["arena"]["cards"]), cards_named_in(scene));
      Ladder changed = game;
      changed.resample_hidden(seat, random);
      EXPECT_EQ(changed.scene(seat), scene);
      game.play(seat, Ladder::random_move(game.view(seat), random));
    }
  }
}

TEST(LadderScene, TheCollectionHasEveryCardAndDeck) {
  const GameRules rules = rules_of<Ladder>();
  const Json collection = write_collection(rules);
  EXPECT_EQ(collection["cards"].size(), rules.set->cards.size());
  EXPECT_EQ(collection["decks"].size(), rules.decks.size());
  EXPECT_EQ(collection["decks"]["hog"]["cards"][0], "hog_rider");
  EXPECT_EQ(collection["cards"]["bats"]["count"], 5);
  EXPECT_EQ(collection["cards"]["bats"]["unit"]["name"], "Bat");
  EXPECT_EQ(collection["cards"]["bats"]["unit"]["layer"], "air");
}

}  // namespace
}  // namespace palestra::clash::ladder
