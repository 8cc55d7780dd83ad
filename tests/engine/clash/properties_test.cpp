#include "engine/clash/observations.hpp"
#include "tests/engine/cases.hpp"
#include "tests/engine/clash/scenes.hpp"
#include "tests/engine/game_suite.hpp"

namespace palestra::test {

/// The suite tries every action at every turn, so these matches are short and their steps long.
struct QuickClash : SuiteDefaults {
  using Game = Clash;
  static constexpr const char* rules =
      "frames_per_step = 60\nmatch_seconds = 40\novertime_seconds = 10\ntowers.princess.hp = 300\n"
      "hide_enemy_elixir = true";
  static constexpr int matches = 8;
};

struct VariedClash : QuickClash {
  static constexpr const char* rules =
      "frames_per_step = 120\nmatch_seconds = 40\novertime_seconds = 10\ntowers.princess.hp = 300\n"
      "vary = ['hide_enemy_elixir', 'king_wakes_on_crossing', 'overtime_seconds']\ndetector.share = 0.5";
};

using ClashCases = ::testing::Types<QuickClash, VariedClash>;
INSTANTIATE_TYPED_TEST_SUITE_P(Clash, GameSuite, ClashCases);

}  // namespace palestra::test

namespace palestra::clash {
namespace {

const std::array<std::string, 2> built_in_rule_sets = {"rule_set = 'arena1'\n", "rule_set = 'literal'\n"};

/// Towers that outlast any attack, in a match that outlasts any troop: whatever is not stuck walks to its death.
const std::string endless = "match_seconds = 600\ntowers.princess.hp = 1e6\ntowers.king.hp = 1e6\n";

auto everything_observed(const View& view) {
  Batch decisions(Clash::encoding(view.rules()));
  add_observation<Clash>(view, decisions);
  std::vector<float> vector(extended_vector_size(view.rules()));
  write_extended_vector(view, vector);
  std::vector<std::uint8_t> mask(Move::actions);
  view.mask_actions(mask);
  return std::tuple(decisions, vector, mask, structured_state(view));
}

/// Placement as the manual words it, for `arena1`.
bool may_place_troop(const Battle& battle, Seat seat, int column, int row) {
  const bool left = column <= 8;
  if (row >= 15) {
    const bool in_pocket = row <= 16 ? column == 3 || column == 14 : row <= 20;
    return in_pocket && !battle.tower(enemy_of(seat), left ? right_princess : left_princess).alive();
  }
  if (row == 0) return column >= 6 && column <= 11;
  if (row <= 4) return column < 7 || column > 10;
  const bool on_princess = row <= 7 && std::abs(column - (left ? 3 : 14)) <= 1;
  return !on_princess || !battle.tower(seat, left ? left_princess : right_princess).alive();
}

TEST(ClashCases, AllReplayToTheirExpectedEnd) {
  EXPECT_EQ(test::check_cases<Clash>(test::source_file("tests/data/clash.jsonl")), 162);
}

TEST(ClashProperties, SwappingSeatsMirrorsAMatchExactly) {
  for (int seed = 0; seed < 10; ++seed) {
    const Rules rules = rules_from(built_in_rule_sets[seed % 2] + "rewards.shaping = 0.04");
    Clash game(rules, seed);
    Clash swapped(Battle(rules), {game.side(1).cards, game.side(0).cards});
    for (Random random(seed); !game.due().empty();) {
      const Move first = Clash::random_move(game.view(0), random);
      const Move second = Clash::random_move(game.view(1), random);
      step(game, first, second);
      step(swapped, second, first);
      const Seat seat = random.below(2);
      ASSERT_TRUE(everything_observed(game.view(seat)) == everything_observed(swapped.view(enemy_of(seat))))
          << "seed " << seed << ", frame " << game.frames();
      ASSERT_EQ(game.earned(seat), swapped.earned(enemy_of(seat)));
      ASSERT_EQ(game.earned(0), -game.earned(1));
    }
    EXPECT_TRUE(swapped.due().empty());
  }
}

TEST(ClashProperties, AViewReadBackPlaysOutAsTheMatchDoes) {
  for (int seed = 0; seed < 6; ++seed) {
    const Rules rules = rules_from(built_in_rule_sets[seed % 2]);
    Clash game(rules, seed);
    for (Random random(seed); !game.due().empty(); step_at_random(game, random)) {
      if (!random.chance(0.1)) continue;
      const Seat seat = random.below(2);
      View read = read_view(rules, write_view(game.view(seat)));
      Clash left_alone = game;
      wait_until(left_alone, read.battle.frame + 150);
      read.battle.run(150);
      const Json actual = write_view(read);
      const Json expected = write_view(left_alone.view(seat));
      for (const char* key : {"frame", "towers", "troops"}) ASSERT_EQ(actual[key], expected[key]) << "seed " << seed;
      // The order of the shots has no bearing on play.
      ASSERT_THAT(actual["shots"].get<Json::array_t>(),
                  ::testing::UnorderedElementsAreArray(expected["shots"].get<Json::array_t>()));
    }
  }
}

TEST(ClashProperties, TheLengthOfAStepChangesNoOtherRule) {
  const Rules frame_by_frame = rules_from("frames_per_step = 1");
  for (int seed = 0; seed < 5; ++seed) {
    Clash game(arena1(), seed);
    Record record{.seed = static_cast<std::uint64_t>(seed)};
    for (Random random(seed); !game.due().empty();) {
      const Seat seat = game.due().first();
      const Move move = Clash::random_move(game.view(seat), random);
      if (!move.is_wait()) record.moves.push_back({seat, game.spell(seat, move)});
      game.play(seat, move);
    }
    EXPECT_EQ(Clash::replay(frame_by_frame, record).report(), game.report());
  }
}

TEST(ClashProperties, NoTroopEverStandsInWaterOrOutsideTheArena) {
  for (int seed = 0; seed < 30; ++seed) {
    const Rules rules = rules_from(built_in_rule_sets[seed % 2] + "frames_per_step = 1\nelixir.seconds_each = 1");
    Clash game(rules, seed);
    for (Random random(seed); !game.due().empty(); step_at_random(game, random)) {
      for (const Body& troop : game.battle().troops()) {
        const auto [x, y] = troop.position;
        const bool dry = y <= 15000 || y >= 17000 || (x >= 2500 && x <= 4500) || (x >= 13500 && x <= 15500);
        ASSERT_TRUE(dry && x >= 0 && x <= 18000 && y >= 0 && y <= 32000) << x << ", " << y << " with seed " << seed;
      }
    }
  }
}

TEST(ClashProperties, NoLoneTroopIsStuckWhereverItIsPlaced) {
  for (const std::string& rule_set : built_in_rule_sets) {
    const Rules rules = rules_from(rule_set + endless);
    for (const int card : {giant, archers, knight, skeletons}) {
      for (const int tile : Battle(rules).zone(0, card).listed) {
        Battle battle(rules);
        battle.play(0, card, Tile::of_index(tile));
        battle.run(90 * rules.frame_rate);
        ASSERT_TRUE(battle.troops().empty()) << rule_set << rules.cards[card].name << " from tile " << tile;
      }
    }
  }
}

TEST(ClashProperties, NoCrowdIsStuckForGood) {
  for (const std::string& rule_set : built_in_rule_sets) {
    const Rules rules = rules_from(rule_set + endless + "elixir.seconds_each = 0.7");
    for (int seed = 0; seed < 60; ++seed) {
      Battle start(rules);
      if (seed % 3 == 0) set_hp(start, 0, left_princess, 0);
      if (seed % 4 == 0) set_hp(start, 1, right_princess, 0);
      Clash game(start, {holding({giant}), holding({knight})});
      for (Random random(seed); game.frames() < 900;) step_at_random(game, random);
      Battle battle = game.battle();
      battle.run(400 * rules.frame_rate);
      ASSERT_TRUE(battle.troops().empty()) << rule_set << "seed " << seed;
    }
  }
}

TEST(ClashProperties, TheFlatMaskAgreesWithTheRules) {
  constexpr std::array costs = {5, 4, 3, 4, 3, 1, 3, 4};
  std::vector<std::uint8_t> mask(Move::actions);
  int open_pockets = 0;
  for (int seed = 0; seed < 6; ++seed) {
    Clash game(arena1(), seed);
    for (Random random(seed); !game.due().empty(); step_at_random(game, random)) {
      const Seat seat = random.below(2);
      game.view(seat).mask_actions(mask);
      ASSERT_EQ(mask[2304], 1);
      for (int action = 0; action < 2304; ++action) {
        const int card = game.side(seat).cards[action % 4];
        const bool on_allowed_tile =
            card >= arrows || may_place_troop(game.battle(), seat, action / 128, action / 4 % 32);
        ASSERT_EQ(mask[action] == 1, on_allowed_tile && game.side(seat).drops >= 84 * costs[card]) << action;
      }
      open_pockets += game.battle().crowns(seat);
    }
  }
  EXPECT_GT(open_pockets, 0);
}

TEST(ClashProperties, RandomMovesAreUniformOverTheLegalActions) {
  const View view = Clash(arena1(), 0).view(1);  // three troops of 224 tiles each, a spell of 576, and waiting
  constexpr int each = 200;
  std::vector<int> counts(Move::actions);
  Random random(1);
  for (int draw = 0; draw < 1249 * each; ++draw) ++counts[Clash::random_move(view, random).action];
  EXPECT_EQ(std::ranges::count_if(counts, [](int count) { return std::abs(count - each) < 75; }), 1249);
  EXPECT_EQ(std::ranges::count(counts, 0), 2305 - 1249);
}

TEST(ClashProperties, SpendingAllOnTroopsThatNeverDieStaysWithinTheLargestCrowd) {
  std::string toml = "towers.princess.hp = 1e6\n";
  for (int card = 0; card < arrows; ++card) {
    toml += concat("[cards.", arena1().cards[card].name, "]\nhp = 1e6\ndamage = 1\n");
  }
  const Rules rules = rules_from(toml);
  Clash game(rules, 0);
  for (Random random(0); !game.due().empty();) step_at_random(game, random);
  int created = 0;
  for (const Play& play : game.plays()) created += static_cast<int>(rules.cards[play.card].formation.size());
  EXPECT_EQ(game.battle().troops().size(), created);
  EXPECT_GT(created, 64) << "the crowd should outgrow the list's own storage";
  EXPECT_LE(created, rules.largest_crowd());
  EXPECT_EQ(write_view(read_view(rules, write_view(game.view(1)))), write_view(game.view(1)));
}

TEST(ClashProperties, TheLargestCrowdOfTheLargestFiguresOverflowsNothing) {
  const Rules rules = rules_from(
      "[cards.musketeer]\nhp = 1e6\ndamage = 1e6\nradius = 3\nrange = 30\nsight = 30\nshot_speed = 10000\nspeed = "
      "3000");
  Battle battle(rules);
  constexpr Vec pile{9000, 12000};
  place(battle, 1, musketeer, pile - Vec{1, 0}, /*deploying=*/true);
  while (battle.troops().size() < max_crowd) place(battle, 1, musketeer, pile, /*deploying=*/true);
  battle.run(1);
  EXPECT_EQ(battle.troops().front().position, (pile - Vec{1 + longest_push, 0})) << "thousands of pushes add up to one";

  Battle volley(rules);
  while (volley.troops().size() < 3000) place(volley, 1, musketeer, pile);
  volley.run(2);
  EXPECT_TRUE(std::ranges::any_of(volley.towers_of(0), [](const Body& tower) { return tower.hp == 0; }));
  for (const Body& tower : volley.towers_of(0)) EXPECT_THAT(tower.hp, ::testing::AnyOf(0, tower.unit->hp));
}

}  // namespace
}  // namespace palestra::clash
