// The expected names, ids and boxes are those of ClashRoyaleBuildABot's `namespaces` and `constants` modules.
#include <nlohmann/json.hpp>

#include "engine/clash/observations.hpp"
#include "engine/vector_env_of.hpp"
#include "tests/engine/clash/scenes.hpp"

namespace palestra::clash {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Full elixir, with the giant, arrows, archers and skeletons in hand, and the musketeer next.
Json full_hand(const Rules& rules = arena1()) {
  View view = Clash(Battle(rules), {holding({giant, arrows, archers, skeletons}), holding({})}).view(0);
  view.drops = rules.elixir.most_drops;
  return buildabot_state(view);
}

/// The slots that a player may choose, in which both kinds of mask must agree.
std::vector<int> playable(const Json& state) {
  const View view = Clash::read_view(arena1(), write_view(Clash::read_view(arena1(), state)));
  std::vector<std::uint8_t> actions(Move::actions);
  std::vector<std::uint8_t> choices(Clash::encoding(arena1()).choices);
  view.mask_actions(actions);
  Clash::mask_choices(view, choices);
  std::vector<int> slots;
  for (int slot = 0; slot < hand_size; ++slot) {
    EXPECT_EQ(actions[Move::play(slot, {9, 9}).action], choices[1 + view.hand[slot]]);
    if (choices[1 + view.hand[slot]] != 0) slots.push_back(slot);
  }
  return slots;
}

/// The cards of the troops that one detected enemy becomes.
std::vector<int> seen_as(std::string_view unit) {
  Json state = full_hand();
  state["enemies"].push_back({{"unit", parse_json(unit)}, {"position", {{"tile_x", 14}, {"tile_y", 12}}}});
  const View view = Clash::read_view(arena1(), state);
  std::vector<int> cards;
  for (const Body& troop : view.battle.troops()) {
    EXPECT_EQ(troop.seat, enemy);
    EXPECT_EQ(troop.position.y, 12'500);
    cards.push_back(troop.unit->card);
  }
  return cards;
}

TEST(ClashBuildABot, CardsTheScreenAndTheReadingsAreItsOwn) {
  const Json state = full_hand();
  EXPECT_EQ(state["cards"][1], parse_json(R"({"name": "giant", "target_anywhere": false, "cost": 5, "id_": 26000003,
      "units": [{"name": "giant", "category": "troop", "target": "ground", "transport": "ground"}]})"));
  EXPECT_EQ(state["cards"][2],
            parse_json(R"({"name": "arrows", "target_anywhere": true, "cost": 3, "units": [], "id_": 28000001})"));
  EXPECT_EQ(state["screen"], parse_json(R"({"name": "in_game", "ltrb": [148, 1254, 163, 1274], "click_xy": null})"));
  EXPECT_EQ(state["numbers"]["right_ally_princess_hp"]["bbox"], Json({266, 404, 306, 414}));
  EXPECT_EQ(state["numbers"]["left_enemy_princess_hp"]["bbox"], Json({74, 95, 114, 105}));
}

TEST(ClashBuildABot, ARuleSetGivesTheIdsOfOtherCards) {
  const Rules rules = rules_from(R"(cards.giant = {buildabot_name = "golem", buildabot_id = 26000009}
                                    cards.arrows.buildabot_name = "mine")");
  const Json cards = full_hand(rules)["cards"];
  EXPECT_EQ(cards[1]["id_"], 26'000'009);
  EXPECT_EQ(cards[2]["id_"], -1);
}

TEST(ClashBuildABot, OnlySlotsThatAreReadyAndPaidForArePlayed) {
  Json state = full_hand();
  EXPECT_THAT(playable(state), ElementsAre(0, 1, 2, 3));
  state["ready"] = {0, 2};
  EXPECT_THAT(playable(state), ElementsAre(0, 2));
  state["numbers"]["elixir"]["number"] = 4;
  EXPECT_THAT(playable(state), ElementsAre(2));
  state["ready"] = Json::array();
  EXPECT_THAT(playable(state), IsEmpty());
  state.erase("ready");
  EXPECT_THAT(playable(state), ElementsAre(1, 2, 3));
  state["ready"] = Json::array({4});
  EXPECT_THAT(error_of([&] { playable(state); }), HasSubstr("'ready'"));
}

TEST(ClashBuildABot, ABlankSlotIsNeverPlayed) {
  Json state = full_hand();
  state["cards"][0]["name"] = state["cards"][3]["name"] = "blank";
  EXPECT_THAT(playable(state), ElementsAre(0, 1, 3));
  for (Json& card : state["cards"]) card["name"] = "blank";
  EXPECT_THAT(playable(state), IsEmpty());
}

TEST(ClashBuildABot, ACardInHandThatTheRuleSetLacksIsRefused) {
  Json state = full_hand();
  state["cards"][1]["name"] = "witch";
  EXPECT_THAT(error_of([&] { playable(state); }), HasSubstr("'witch' is not in this rule set"));
}

TEST(ClashBuildABot, AnUnknownUnitIsSeenAsATroopThatAttacksTheSameThings) {
  EXPECT_THAT(seen_as(R"({"name": "giant", "target": "ground"})"), ElementsAre(giant));
  EXPECT_THAT(seen_as(R"({"name": "minion", "target": "all"})"), ElementsAre(archers));
  EXPECT_THAT(seen_as(R"({"name": "hog_rider", "target": "buildings"})"), ElementsAre(giant));
  EXPECT_THAT(seen_as(R"({"name": "battle_ram", "target": "building"})"), ElementsAre(giant));
  EXPECT_THAT(seen_as(R"({"name": "valkyrie", "target": "ground"})"), ElementsAre(knight));
  EXPECT_THAT(seen_as(R"({"name": "cannon", "category": "building", "target": "ground"})"), IsEmpty());
  EXPECT_THAT(seen_as(R"({"name": "phoenix_egg", "category": "troop", "target": null})"), IsEmpty());
}

TEST(ClashBuildABot, ATroopThatIsNotInTheEnemysDeckIsSeenAsOneThatIs) {
  // The manual's rule set gives the spear goblins to seat 0 alone.
  const std::string manual = example_from_the_manual("toml");
  const Rules rules = rules_from(manual.substr(manual.find("[cards")));
  Json state = buildabot_state(Clash(rules, 0).view(0));
  state["enemies"].push_back(
      {{"unit", {{"name", "spear_goblins"}, {"target", "all"}}}, {"position", {{"tile_x", 3}, {"tile_y", 20}}}});
  state["allies"] = state["enemies"];
  const View view = Clash::read_view(rules, state);
  EXPECT_EQ(view.battle.troops()[0].unit->card, 8);
  EXPECT_EQ(view.battle.troops()[1].unit->card, archers);
}

TEST(BuildABot, TheDetectorInTrainingGivesWhatItsStateGivesThroughJson) {
  const Rules rules = test::rules_of<Clash>("detector.share = 1\nking_wakes_on_crossing = true");
  const auto inputs = [&](const View& view) {
    Batch row(Clash::encoding(rules));
    add_observation<Clash>(view, row);
    return row;
  };
  Random random(1);
  int hurt_troops = 0;
  for (Clash game(rules, 1); !game.due().empty();) {
    const View view = game.view(game.due().first());
    Json state = buildabot_state(detect(view, view.detection.value()));
    state["seat"] = view.seat;
    ASSERT_TRUE(inputs(Clash::read_view(rules, state)) == inputs(view)) << state;
    for (const Body& troop : view.battle.troops()) hurt_troops += troop.hp < troop.unit->hp ? 1 : 0;
    game.play(view.seat, Clash::random_move(view, random));
  }
  EXPECT_GT(hurt_troops, 100);
}

}  // namespace
}  // namespace palestra::clash
