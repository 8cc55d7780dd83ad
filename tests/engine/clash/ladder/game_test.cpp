#include <set>

#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/sight.hpp"
#include "engine/clash/ladder/names.hpp"
#include "tests/engine/game_suite.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

/// The suite tries every action at every turn, so these matches are short and their steps long.
struct QuickLadder : SuiteDefaults {
  using Game = Ladder;
  static constexpr const char* rules =
      "step_seconds = 2\nmatch = { seconds = 36, overtime_seconds = 4 }\nelixir.seconds_each = 1\n"
      "seat0.deck = 'random'\nvary = ['match.play_delay_seconds']\ndetector = { share = 0.5, timed = 0.5 }";
  static constexpr int matches = 6;
  static constexpr bool masks_allow_every_legal_action = false;
};

INSTANTIATE_TYPED_TEST_SUITE_P(Ladder, GameSuite, ::testing::Types<QuickLadder>);

}  // namespace palestra::test

namespace palestra::clash::ladder {
namespace {

using test::AllOf;
using test::error_of;
using test::HasSubstr;
using test::rules_of;

const GameRules& usual() {
  static const GameRules rules = rules_of<Ladder>();
  return rules;
}

void wait_steps(Ladder& game, int steps) {
  for (int move = 0; move < 2 * steps; ++move) game.play(game.due().first(), {});
}

/// Calls `check` at each turn of some matches of random play.
void at_random_turns(const GameRules& rules, int matches, const auto& check) {
  for (int seed = 0; seed < matches; ++seed) {
    Random random(seed);
    for (Ladder game(rules, seed); !game.due().empty() && !::testing::Test::HasFailure();) {
      const Seat seat = game.due().first();
      if (!game.forced_move(seat)) check(game.view(seat));
      game.play(seat, random.chance(0.2) ? Ladder::random_move(game.view(seat), random) : Move{});
    }
  }
}

Batch inputs(const View& view) {
  Batch row(Ladder::encoding(*view.rules));
  add_observation<Ladder>(view, row);
  return row;
}

View view_of(std::string_view hand, std::string_view units, const GameRules& rules = usual()) {
  Json json = write_view(View(rules));
  json.update({{"tick", 200}, {"elixir", 10}, {"hand", parse_json(hand)}, {"units", parse_json(units)}});
  json.erase("ready");
  return Ladder::read_view(rules, json);
}

Json state_with(std::string_view enemy_unit) {
  Json state = buildabot_state(view_of(R"(["hog_rider", "zap", "cannon", "golem"])", "[]"));
  state["enemies"].push_back({{"unit", parse_json(enemy_unit)}, {"position", {{"tile_x", 14}, {"tile_y", 12}}}});
  return state;
}

TEST(LadderGame, AViewIsTheSameWhateverTheRivalsDeck) {
  const GameRules hog = rules_of<Ladder>("seat1.deck = 'hog'");
  const GameRules golem = rules_of<Ladder>("seat1.deck = 'golem'");
  Ladder one(hog, 3);
  Ladder other(golem, 3);
  for (Ladder* game : {&one, &other}) wait_steps(*game, 12);
  EXPECT_EQ(write_view(one.view(0)), write_view(other.view(0)));
  EXPECT_NE(write_view(one.view(1))["hand"], write_view(other.view(1))["hand"]);
}

TEST(LadderGame, ARivalsTapShowsOnlyWhenItLandsAndItsMinerOnlyWhenItComesUp) {
  const GameRules rules = rules_of<Ladder>("seat1.deck = 'double_prince'\nmatch.play_delay_seconds = 1");
  const int miner = find_card(*rules.set, "miner");
  int seed = 0;
  while (std::ranges::count(Ladder(rules, seed).view(1).hand, miner) == 0) ++seed;
  Ladder game(rules, seed);
  Ladder quiet = game;
  for (Ladder* one : {&game, &quiet}) wait_steps(*one, 10);
  game.play(1, Ladder::read_move(game.view(1), "miner 3 28"));
  game.play(0, {});
  wait_steps(game, 3);
  wait_steps(quiet, 4);
  EXPECT_EQ(game.view(1).units().size(), 1);
  EXPECT_EQ(write_view(game.view(0)), write_view(quiet.view(0)));
  wait_steps(game, 4);
  EXPECT_EQ(game.view(0).units().size(), 1);
  EXPECT_EQ(game.view(0).plays[enemy].size(), 1);
}

TEST(LadderGame, ASecretPlayDisplacesNoneOfThoseShown) {
  const GameRules rules =
      rules_of<Ladder>("seat1.deck = 'double_prince'\nelixir.seconds_each = 0.2\ntowers.king.hp = 1000000");
  const int miner = find_card(*rules.set, "miner");
  Ladder game(rules, 1);
  int secret_plays = 0;
  for (int step = 0; step < 120; ++step) {
    const View view = game.view(1);
    const bool was_full = game.view(0).plays[enemy].full();
    const Move move = view.ready[step % hand_size] ? Move{step % hand_size, {3, 28}} : Move{};
    game.play(1, move);
    game.play(0, {});
    secret_plays += was_full && !move.is_wait() && view.hand[move.slot] == miner ? 1 : 0;
    ASSERT_TRUE(!was_full || game.view(0).plays[enemy].full());
  }
  EXPECT_GT(secret_plays, 0);
}

TEST(LadderGame, AVariedDelayIsMostlyThatOfTheRules) {
  const GameRules rules = rules_of<Ladder>("vary = ['match.play_delay_seconds']\nmatch.play_delay_seconds = 2");
  int as_given = 0;
  for (int seed = 0; seed < 400; ++seed) as_given += Ladder(rules, seed).view(0).play_delay == rules.play_delay ? 1 : 0;
  EXPECT_NEAR(as_given, 300, 30);
}

TEST(LadderGame, NoTwoCardsOfAClassicDeckShareARoleAndEveryRoleHasACard) {
  std::set<Role> used;
  for (std::size_t card = 0; card < usual().set->cards.size(); ++card)
    used.insert(usual().traits.of_card(static_cast<int>(card)).role);
  EXPECT_EQ(used.size(), card_roles);
  for (const NamedDeck& deck : usual().decks) {
    std::set<Role> roles;
    for (const int card : deck.cards) roles.insert(usual().traits.of_card(card).role);
    EXPECT_EQ(roles.size(), deck_size) << deck.name;
  }
}

TEST(LadderGame, ANetworkSeesANewCardAsItSeesOneWithTheSameFigures) {
  const GameRules rules = rules_of<Ladder>("[cards.aaa]\nname = 'Squire'\ncost = 3\nspawns.unit = 'knight'");
  const char* giant = R"([{"side": "enemy", "unit": "giant", "x": 3500, "y": 14000}])";
  EXPECT_TRUE(inputs(view_of(R"(["Squire", "zap", null, null])", giant, rules)) ==
              inputs(view_of(R"(["knight", "zap", null, null])", giant)));
  EXPECT_FALSE(inputs(view_of(R"(["valkyrie", "zap", null, null])", giant)) ==
               inputs(view_of(R"(["knight", "zap", null, null])", giant)));
}

TEST(LadderGame, MirroredPositionsGiveTheSameInputsAndMirroredMoves) {
  const char* hand = R"(["tesla", "fireball", "knight", "the_log"])";
  const View left = view_of(hand, R"([{"side": "enemy", "unit": "prince", "x": 3400, "y": 14100}])");
  const View right = view_of(hand, R"([{"side": "enemy", "unit": "prince", "x": 14600, "y": 14100}])");
  ASSERT_TRUE(inputs(left) == inputs(right));
  for (int slot = 0; slot < hand_size; ++slot) {
    const Move move{slot, {6, 10}};
    const Move mirrored = *Ladder::move_of(right, *Ladder::action_of(left, move));
    const Card& card = left.card_in(slot);
    EXPECT_EQ(point_of_play(0, card, mirrored.tile).x, arena_size.x - point_of_play(0, card, move.tile).x) << card.name;
  }
}

TEST(LadderGame, EachLegalTileHasExactlyOneAction) {
  const Encoding encoding = Ladder::encoding(usual());
  int turn = 0;
  at_random_turns(usual(), 2, [&](const View& view) {
    const int slot = ++turn % 40;
    if (slot >= hand_size || !view.ready[slot]) return;
    const int choice = Ladder::action_of(view, {slot, {}})->choice;
    std::vector<std::uint8_t> mask(encoding.targets);
    Ladder::mask_targets(view, choice, mask);
    TileSet left = view.obstacles().legal_tiles(view.card_in(slot));
    for (Action action{static_cast<std::uint16_t>(choice)}; std::cmp_less(action.target, mask.size());
         ++action.target) {
      if (mask[action.target] == 0) continue;
      const Tile tile = Ladder::move_of(view, action)->tile;
      ASSERT_TRUE(left.contains(tile));
      left.remove(tile);
    }
    ASSERT_EQ(left.size(), 0);
  });
}

TEST(LadderGame, ShapedRewardsSumToZeroAndPayForDamage) {
  const GameRules rules = rules_of<Ladder>("rewards.shaping = 1\nseat0.deck = 'hog'");
  Ladder game(rules, 1);
  Random random(1);
  while (game.frames() < 2000 && !game.due().empty()) {
    game.play(0, Ladder::random_move(game.view(0), random));
    game.play(1, {});
    ASSERT_EQ(game.earned(0), -game.earned(1));
  }
  EXPECT_GT(game.earned(0), 3);
}

TEST(LadderGame, TheDetectorInTrainingGivesWhatItsStateGivesThroughJson) {
  const GameRules rules = rules_of<Ladder>("detector = { share = 1, timed = 0.5 }");
  at_random_turns(rules, 3, [&](const View& view) {
    const Json state = buildabot_state(detect(view, *view.detection));
    const View read = Ladder::read_view(rules, state);
    ASSERT_TRUE(inputs(read) == inputs(view)) << state;
    ASSERT_TRUE(inputs(Ladder::read_view(rules, write_view(read))) == inputs(view)) << state;
  });
}

TEST(LadderGame, TheDetectorMissesAndMisplacesUnitsAsOftenAsItsRulesSay) {
  const View view =
      view_of("[null, null, null, null]", R"([{"side": "own", "unit": "giant", "x": 5200, "y": 9900, "hp": 7}])");
  int seen = 0;
  int in_place = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    const View read = detect(view, {seed});
    if (read.units().empty()) continue;
    ++seen;
    in_place += read.units()[0].position == Vec{5500, 9500} ? 1 : 0;
    EXPECT_EQ(read.units()[0].hp, read.units()[0].unit->hp);
  }
  EXPECT_NEAR(seen, 1800, 50);
  EXPECT_NEAR(in_place, 1440, 70);
}

TEST(LadderGame, ADetectedUnitThatTheEngineLacksIsReadAsOneLikeIt) {
  const auto seen_as = [](std::string_view unit) {
    const View view = Ladder::read_view(usual(), state_with(unit));
    return view.units().empty() ? nullptr : view.units()[0].unit;
  };
  EXPECT_EQ(seen_as(R"({"name": "minipekka"})")->key, "mini_pekka");
  EXPECT_EQ(seen_as(R"({"name": "brawler"})")->key, "goblin_brawler");
  const Unit* phoenix =
      seen_as(R"({"name": "phoenix_large", "category": "troop", "target": "all", "transport": "air"})");
  EXPECT_EQ(std::pair(phoenix->kind, phoenix->targets), std::pair(Kind::air, layer::all));
  EXPECT_EQ(
      seen_as(R"({"name": "elixir_collector", "category": "building", "target": null, "transport": null})")->targets,
      0);
  EXPECT_EQ(seen_as(R"({"name": "phoenix_egg", "category": "troop", "target": null})"), nullptr);
}

TEST(LadderGame, AStateHasItsPrincessesAsTheScreenShowsThem) {
  Json state = state_with(R"({"name": "giant"})");
  state["numbers"]["left_enemy_princess_hp"] = 0;
  const TileSet legal =
      Ladder::read_view(usual(), state).obstacles().legal_tiles(usual().card(find_card(*usual().set, "knight")));
  EXPECT_TRUE(legal.contains({3, 19}));
  EXPECT_FALSE(legal.contains({14, 19}));
}

TEST(LadderGame, AMoveTakesACardsNameAsPeopleTypeItAndIsAnsweredWithItsTap) {
  const View view = view_of(R"(["zap", "mini_pekka", null, "golem"])", "[]");
  Json answer;
  Ladder::add_to_answer(view, Ladder::read_move(view, "mini p.e.k.k.a  3 14"), answer);
  EXPECT_EQ(answer, parse_json(R"({"tap": {"slot": 1, "tile_x": 3, "tile_y": 14}})"));
  const auto refusal = [&](const char* text) { return error_of<IllegalMove>([&] { Ladder::read_move(view, text); }); };
  EXPECT_THAT(refusal("zapp 3 14"), HasSubstr("the nearest are"));
  EXPECT_THAT(refusal("knight 3 14"), HasSubstr("Knight is not in the hand"));
  EXPECT_THAT(refusal("zap 18 14"), HasSubstr("outside the arena"));
  EXPECT_THAT(refusal("zap 3"), HasSubstr("CARD COLUMN ROW"));
}

TEST(LadderGame, ABadViewIsRefusedWithItsCause) {
  const auto refusal = [](std::string_view hand, std::string_view units) {
    return error_of([&] { view_of(hand, units); });
  };
  const char* empty = "[null, null, null, null]";
  EXPECT_THAT(refusal(R"(["zap", "Zap", null, null])", "[]"), HasSubstr("twice"));
  EXPECT_THAT(refusal(R"(["monk", null, null, null])", "[]"), HasSubstr("champions' abilities"));
  EXPECT_THAT(refusal(empty, R"([{"side": "own", "unit": "giant", "x": 1, "y": 1, "hp": 99999}])"), HasSubstr("'hp'"));
  EXPECT_THAT(refusal(empty, R"([{"side": "own", "unit": "giant", "x": 1, "y": 1, "target": 0}])"),
              HasSubstr("an enemy"));
  EXPECT_THAT(refusal(empty, R"([{"side": "ours", "unit": "giant", "x": 1, "y": 1}])"), HasSubstr("own or enemy"));
}

TEST(LadderGame, ABadRecordIsRefusedWithItsMove) {
  const auto refusal = [](std::vector<RecordedMove> moves) {
    return error_of<IllegalMove>([&] { Ladder::replay(usual(), {.game = "clash", .moves = std::move(moves)}); });
  };
  const std::string held = Ladder(usual(), 0).view(0).card_in(0).key;
  EXPECT_THAT(refusal({{0, held + " 3 3@0"}}), AllOf(HasSubstr("move 1"), HasSubstr("opening wait")));
  EXPECT_THAT(refusal({{0, held + " 3 3@105"}}), HasSubstr("no step starts then"));
  EXPECT_THAT(refusal({{0, held + " 3 3"}}), HasSubstr("SEAT:CARD COLUMN ROW@TICK"));
  EXPECT_THAT(refusal({{0, held + " 3 3@400"}, {0, held + " 3 3@410"}}),
              AllOf(HasSubstr("move 2"), HasSubstr("not in the hand")));
  EXPECT_THAT(refusal({{0, held + " 3 3@9000"}}), HasSubstr("the match was over"));
}

TEST(LadderGame, OnlyChangedFiguresOfCardsAreAmongTheResolvedRules) {
  config::Reader reader = test::reader_of("rule_set = 'Ladder'\nunits.knight.hp = 1800");
  EXPECT_EQ(find_unit(*Ladder::read_rules(reader).set, "knight").hp, 1800);
  EXPECT_EQ(under(reader.resolved(), "units").size(), 1);
  EXPECT_EQ(std::get<std::string>(reader.resolved().at("rule_set").value), "ladder");
  EXPECT_THAT(error_of([] { rules_of<Ladder>("units.knight.hpp = 1"); }), HasSubstr("did you mean 'units.knight.hp'"));
}

}  // namespace
}  // namespace palestra::clash::ladder
