#include "core/error.hpp"
#include "engine/ruleset_of.hpp"
#include "tests/engine/clash/scenes.hpp"

namespace palestra::clash {
namespace {

using ::testing::AllOf;
using ::testing::Not;

std::shared_ptr<const Ruleset> ruleset_from(config::Settings settings) {
  return RulesetOf<Clash>::read(config::Reader(std::move(settings)));
}

/// A configuration that names `mine.toml`, which lies beside it and holds `rule_set`.
class ClashRuleSetFile : public ::testing::Test {
 protected:
  config::Settings naming(const std::string& rule_set, const std::string& options = "") const {
    write_file(folder / "mine.toml", rule_set);
    return config::parse_toml("rule_set = 'mine.toml'\n" + options, folder / "run.toml");
  }

  std::string refusal_of(const std::string& rule_set) const {
    return error_of<UsageError>([&] { ruleset_from(naming(rule_set)); });
  }

  ScratchFolder folder;
};

TEST_F(ClashRuleSetFile, TheManualsExampleAddsCardsAndChoosesADeck) {
  config::Reader reader(naming(example_from_the_manual("toml")));
  const Rules rules = read_rules(reader);
  reader.finish();
  constexpr int spear_goblins = 8;
  constexpr int snowball = 9;
  EXPECT_EQ(rules.decks[0], (Deck{giant, musketeer, spear_goblins, mini_pekka, knight, skeletons, snowball, fireball}));
  EXPECT_EQ(rules.decks[1], arena1().decks[1]);

  Battle battle(rules);
  place(battle, 1, knight, {9500, 21500}, /*deploying=*/true);
  Clash game(battle, {Deck{spear_goblins, snowball, 0, 1, 3, 4, 5, 7}, rules.decks[1]});
  step(game, Move::play(1, {9, 20}));
  EXPECT_EQ(game.report()["troops"], parse_json(R"([[1, "knight", 9500, 23000, 525]])"));
  step(game, Move::play(0, {9, 9}));
  EXPECT_EQ(game.battle().troops().size(), 4);
  EXPECT_EQ(game.report()["troops"][1], parse_json(R"([0, "spear_goblins", 9500, 10000, 52])"));
  EXPECT_EQ(game.side(0).drops, 84 + 30);
}

TEST_F(ClashRuleSetFile, ItsRulesTravelInARecordWithoutIt) {
  const auto original =
      ruleset_from(naming(example_from_the_manual("toml"), "rewards.mode = 'dense'\nrewards.result = 1"));
  std::filesystem::remove(folder / "mine.toml");
  const std::string line = Record{.game = "clash", .rules = original->changed_rules}.to_line();
  EXPECT_THAT(line, Not(HasSubstr("mine.toml")));
  EXPECT_EQ(ruleset_from(Record::parse(line).rules)->rules, original->rules);
  EXPECT_EQ(ruleset_from(config::parse_toml(config::to_toml(original->rules), "all.toml"))->rules, original->rules);
}

TEST_F(ClashRuleSetFile, AddedCardsChangeTheVocabularyButChangedFiguresDoNot) {
  const std::string stock = Clash::encoding(arena1()).vocabulary;
  EXPECT_EQ(ruleset_from(naming("base = 'literal'\ncards.giant.hp = 1"))->encoding.vocabulary, stock);
  EXPECT_EQ(ruleset_from(naming(example_from_the_manual("toml")))->encoding.vocabulary,
            stock + ", spear_goblins, snowball (spell)");
  EXPECT_NE(ruleset_from(naming("cards.giant.number = 1\ncards.musketeer.number = 0"))->encoding.vocabulary, stock);
}

TEST_F(ClashRuleSetFile, OptionsWinOverItAndItWinsOverItsBase) {
  config::Reader reader(naming("base = 'literal'\nscreen_offset = 7\ncards.giant.hp = 5", "cards.giant.hp = 6"));
  const Rules rules = read_rules(reader);
  EXPECT_EQ(rules.cards[giant].unit.hp, 6);
  EXPECT_EQ(rules.screen_offset, 7);
  EXPECT_TRUE(rules.king_wakes_on_crossing);
}

TEST_F(ClashRuleSetFile, WhatIsWrongIsRefusedWithTheFileAndKey) {
  const std::string seven =
      "decks.seat1 = ['giant', 'musketeer', 'archers', 'mini_pekka', 'knight', 'skeletons', 'arrows'";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {seven + "]", "'decks.seat1' must list 8 values, not 7"},
      {seven + ", 'giant']", "'decks.seat1' repeats 'giant'"},
      {seven + ", 'firebal']", "unknown card 'firebal'; did you mean 'fireball'?"},
      {"cards.giant.hp = 0", "'cards.giant.hp' must be from 1"},
      {"cards.giant.damage = -5", "'cards.giant.damage' must be from 1"},
      {"cards.giant.hp = 3000000000", "'cards.giant.hp' must be from 1"},
      {"cards.giant.cost = 11", "'cards.giant.cost' is more than 'elixir.most'"},
      {"cards.giant.hit_seconds = 0.01", "'cards.giant.hit_seconds' comes to no frames"},
      {"cards.giant.speed = 9000", "'cards.giant.speed' comes to 6000"},
      {"cards.giant.range = 9", "'cards.giant.range' must be no more than 'sight'"},
      {"cards.giant.radius = nan", "'cards.giant.radius' must be from"},
      {"cards.giant.formation = [0, 0, 1]", "'cards.giant.formation' must list an x and a y"},
      {"cards.giant.hitpoints = 5", "'cards.giant.hitpoints' is not a known key"},
      {"cards.archers.shot_speed = 0", "'cards.archers.shot_speed' must be from 1"},
      {"cards.zap.cost = 2", "'cards.zap.number' is missing"},
      {"cards.zap.number = 8", "'cards.zap.cost' is missing"},
      {"cards.zap.number = 9", "'cards.zap.number' must be from 0 to 8"},
      {"cards.zap.number = 0", "'cards.zap.number' is also the number of 'giant'"},
      {"cards.archers.number = 4", "'cards.archers.number' is also the number of 'knight'"},
      {"towers.king.centre = [9, 16]", "'towers.king.centre' must have"},
      {"elixir.seconds_each = 0", "'elixir.seconds_each' must be from"},
      {"elixir.start = 11", "'elixir.start' must be from 0 to 10"},
      {"frame_rate = 0", "'frame_rate' must be from"},
      {"frames_per_step = 0", "'frames_per_step' must be from"},
      {"match_seconds = 1e12", "'match_seconds' must be from"},
      {"rewards.mode = 'rich'", "'rewards.mode' must be one of"},
      {"base = 'arena2'", "'base' must be arena1, literal or ladder"},
      {"rule_set = 'literal'", "did you mean 'base'?"},
      {"hp = ", "cannot be loaded"}};
  for (const auto& [toml, complaint] : cases) {
    EXPECT_THAT(refusal_of(toml), AllOf(HasSubstr("mine.toml:1"), HasSubstr(complaint))) << toml;
  }
}

TEST_F(ClashRuleSetFile, OneThatCouldOverfillTheArenaIsRefused) {
  EXPECT_THAT(refusal_of("match_seconds = 3600\nelixir.seconds_each = 0.1"),
              AllOf(HasSubstr("mine.toml:1"), HasSubstr("'match_seconds'"), HasSubstr("the limit is 8192")));
}

TEST(ClashRuleSets, OneThatDoesNotExistIsRefused) {
  EXPECT_THAT(error_of<UsageError>([] { rules_from("rule_set = 'arena2'"); }),
              HasSubstr("test.toml:1: 'rule_set' must be arena1, literal, ladder or the path"));
  EXPECT_THAT(error_of<UsageError>([] { rules_from("rule_set = 'absent.toml'"); }), HasSubstr("absent.toml"));
}

TEST(ClashRuleSets, LiteralMovesTheTowersSpeedsUpTroopsAndWakesKingsOnCrossing) {
  const Rules rules = rules_from("rule_set = 'literal'");
  Battle battle(rules);
  EXPECT_EQ(battle.tower(0, king).position, (Vec{9000, 500}));
  EXPECT_EQ(battle.enemy_tower(0, left_princess).position, (Vec{3500, 30500}));
  EXPECT_EQ(battle.zone(0, giant).listed.size(), 238);
  // 45 / 27.6 tiles a second is 54 units a frame, so the 2500 to the far bank take 47 frames after deploying.
  battle.play(0, giant, {3, 14});
  battle.run(30 + 46);
  EXPECT_EQ(battle.troops()[0].position, (Vec{3500, 14500 + 46 * 54}));
  EXPECT_FALSE(battle.is_active(battle.tower(1, king)));
  battle.run(1);
  EXPECT_TRUE(battle.is_active(battle.tower(1, king)));
  EXPECT_FALSE(battle.is_active(battle.tower(0, king)));
}

TEST(ClashRuleSets, AnotherFrameRateKeepsTheSameSecondsAndSpeeds) {
  const Rules rules = rules_from("frame_rate = 60\nmatch_seconds = 10\novertime_seconds = 2");
  Clash game = match_with(knight, Battle(rules));
  step(game, Move::play(0, {3, 10}));
  wait_until(game, 120);
  EXPECT_EQ(game.battle().troops()[0].position, (Vec{3500, 11700}));
  EXPECT_EQ(game.side(0).drops, 2 * 168 + 120);
  wait_until(game, never);
  EXPECT_EQ(game.frames(), 720);
}

TEST(ClashRewards, DenseOnesCountTowersResultsAndInvalidPlaysButNoOverkill) {
  const Rules rules = rules_from("rewards.mode = 'dense'");
  Battle battle(rules);
  set_hp(battle, 1, king, 30);
  Clash game = match_with(fireball, battle);
  const std::array before = {game.earned(0), game.earned(1)};
  step(game, Move::play(0, {9, 31}), Move::play(0, {9, 20}));
  EXPECT_NEAR(game.earned(0) - before[0], 0.03 + 1 + 0.01 + 10, 1e-12);
  EXPECT_NEAR(game.earned(1) - before[1], -0.03 - 1 - 0.1 - 10, 1e-12);
}

TEST(ClashRewards, ShapingPaysForTheTradeAndNotForThePlay) {
  const Rules rules = rules_from("rewards.shaping = 0.04");
  Clash game(Battle(rules), {holding({archers}), holding({fireball})});
  step(game, Move::play(0, {3, 8}));
  EXPECT_NEAR(game.earned(0), 0, 1e-12);
  step(game, Move::wait(), Move::play(0, {14, 23}));  // 4 elixir for both archers and 130 off a princess
  EXPECT_NEAR(game.earned(1), 0.04 * (3 + 130 / 150.0 - 4), 1e-12);
}

TEST(ClashStats, CountPlaysByCardWasteCrownsAndInvalidPlays) {
  Battle battle(arena1());
  set_hp(battle, 1, left_princess, 0);
  Clash game = match_with(knight, battle);
  step(game, Move::play(0, {9, 31}));
  step(game, Move::play(0, {9, 9}));
  wait_until(game, never);
  const std::vector<std::string> names = Clash::stat_names(arena1());
  std::vector<double> totals(names.size());
  game.add_stats(0, totals);
  std::map<std::string, double> counted;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (totals[i] != 0) counted[names[i]] = totals[i];
  }
  const double wasted = (420 + 3600 + 2 * 1800 - 252 - 840) / 84.0;
  EXPECT_EQ(counted, (std::map<std::string, double>{
                         {"plays_knight", 1}, {"wasted_elixir", wasted}, {"crowns", 1}, {"invalid_plays", 1}}));
}

Record record_of(const std::string& rest) { return Record::parse(R"({"game": "clash", )" + rest + "}"); }

TEST(ClashRecords, AVisitorSeesWaitsAndSeesAnIllegalPlayAsOne) {
  std::vector<int> seen;
  const Clash game =
      Clash::replay(arena1(), record_of(R"("moves": ["1:1234@0", "0:441@15", "0:0@30"], "until": 20)"),
                    [&](const Clash& /*game*/, Seat /*seat*/, Move move) { seen.push_back(move.action); });
  EXPECT_EQ(seen, (std::vector{2304, 2304, 441, 2304}));
  EXPECT_EQ(game.frames(), 20);
  EXPECT_EQ(game.report()["invalid_plays"], Json({0, 1}));
}

TEST(ClashRecords, AMoveThatCannotBePlayedIsNamed) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"0:441", "SEAT:ACTION@FRAME"},  {"0:441@-15", "SEAT:ACTION@FRAME"}, {"0:1@99999999999", "SEAT:ACTION@FRAME"},
      {"0:2305@30", "from 0 to 2304"}, {"2:441@30", "no seat 2"},          {"0:441@31", "'frames_per_step' is 15"},
      {"1:441@0", "earlier"},          {"0:441@15", "already moved"},      {"0:441@7200", "over after 7200 frames"}};
  for (const auto& [move, complaint] : cases) {
    const Record record = record_of(R"("moves": ["0:2304@15", ")" + move + "\"]");
    EXPECT_THAT(error_of<IllegalMove>([&] { Clash::replay(arena1(), record); }),
                AllOf(HasSubstr("move 2 '" + move + "'"), HasSubstr(complaint)));
  }
}

TEST(ClashReplayPage, HoldsTheMatchFetchesNothingAndKeepsNamesAsText) {
  const std::string name = "</script><!--<b>{{match}}";
  const Record record = record_of(R"("moves": ["0:441@0"], "until": 5, "players": [")" + name + R"(", "b"])");
  const std::string page = ruleset_from({})->replay_page(record).value();
  for (const char* absent : {"<b>", "<!--", "https:", " src=", "\nimport "}) EXPECT_THAT(page, Not(HasSubstr(absent)));

  const auto start = page.find('>', page.find(R"(<script id="match")")) + 1;
  const Json match = parse_json(page.substr(start, page.find("</script>", start) - start));
  EXPECT_EQ(match["players"], Json({name, "b"}));
  EXPECT_EQ(match["changes"][0][0][0], Clash(arena1(), record.seed).scene(0));
  std::vector<int> frames;  // every second one, the one after the play, and the last
  for (std::size_t index = 1; index < match["changes"].size(); ++index) {
    frames.push_back(match["changes"][index]["0"]["frame"][0]);
  }
  EXPECT_EQ(frames, (std::vector{1, 2, 4, 5}));
}

}  // namespace
}  // namespace palestra::clash
