#include "policies/bots/clash/bots.hpp"

#include "policies/bots/builtin.hpp"
#include "policies/bots/clash/tactics.hpp"
#include "tests/engine/clash/scenes.hpp"

namespace palestra::clash {
namespace {

using Script = Move (*)(const View&, Random&);

/// Seat 0's view of a position, with a hand and whole elixir.
View seeing(const Battle& battle, std::initializer_list<std::uint8_t> hand, int elixir) {
  View view = Clash(battle, {holding(hand), holding({})}).view(0);
  view.drops = 84 * elixir;
  return view;
}

Move choice(Script script, const View& view) {
  Random unused;
  return script(view, unused);
}

/// Over pairs of matches with the seats swapped; a draw counts half. Neither player may ever play illegally.
double win_rate(Script first, Script second, int matches, const Rules& rules = arena1()) {
  double wins = 0;
  Random random(1);
  for (int match = 0; match < matches; ++match) {
    const Seat first_seat = match % 2;
    Clash game(rules, match / 2);
    while (!game.due().empty()) {
      const Seat seat = game.due().first();
      game.play(seat, (seat == first_seat ? first : second)(game.view(seat), random));
    }
    EXPECT_EQ(game.side(0).invalid_plays + game.side(1).invalid_plays, 0);
    if (!game.winner()) wins += 0.5;
    if (game.winner() == first_seat) wins += 1;
  }
  return wins / matches;
}

TEST(ClashBots, AreInTheCatalogue) {
  EXPECT_THAT(builtin_catalogue().game("clash").bot_names(),
              ::testing::UnorderedElementsAre("random", "idle", "spammer", "heuristic", "tactician"));
}

TEST(ClashBots, EachStockCardPlaysItsOwnPart) {
  for (int card = 0; card < 8; ++card) EXPECT_EQ(part_of(arena1().cards[card]), static_cast<Part>(card));
}

TEST(ClashBots, ATroopAimedAtATowerGoesBehindItOrElseAheadOfIt) {
  const View view = seeing(Battle(arena1()), {knight}, 5);
  EXPECT_EQ(aim(view, 0, {3500, 6500}).tile(), (Tile{3, 4}));
  EXPECT_EQ(aim(view, 0, {3500, 19000}).tile(), (Tile{3, 14}));
  EXPECT_EQ(aim(view, 0, {500, -2000}).tile(), (Tile{0, 1}));
  EXPECT_EQ(aim(view, 0, {9000, 2500}).tile(), (Tile{9, 5}));
}

TEST(Idle, WaitsWithFullElixir) { EXPECT_EQ(choice(Idle::choose, seeing(Battle(arena1()), {}, 10)), Move::wait()); }

TEST(Spammer, PlaysItsFirstAffordableTroopAndNoSpell) {
  const auto with = [](int elixir) {
    return choice(Spammer::choose, seeing(Battle(arena1()), {arrows, archers, giant, musketeer}, elixir));
  };
  EXPECT_EQ(with(5), Move::play(2, {9, 9}));
  EXPECT_EQ(with(3), Move::play(1, {9, 9}));
  EXPECT_EQ(with(2), Move::wait());
}

TEST(Heuristic, DefendsFourTilesBehindTheLeadUnlessItsDefendersAreEnough) {
  Battle battle(arena1());
  place(battle, 1, knight, {14500, 14200});
  place(battle, 0, giant, {14500, 9000});
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {archers, knight}, 3)), Move::play(1, {14, 10}));
  place(battle, 0, mini_pekka, {12000, 12000});
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {archers, knight}, 3)), Move::wait());
}

TEST(Heuristic, SupportsAGiantThatIsUnderWay) {
  Battle battle(arena1());
  place(battle, 0, giant, {3500, 12000});
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {knight, musketeer}, 4)), Move::play(1, {3, 9}));
}

TEST(Heuristic, SavesNineElixirAndThenAttacksTheWeakerTower) {
  Battle battle(arena1());
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {knight, giant}, 8)), Move::wait());
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {knight, giant}, 9)), Move::play(1, {3, 8}));
  set_hp(battle, 1, left_princess, 1399);  // on seat 0's right
  EXPECT_EQ(choice(Heuristic::choose, seeing(battle, {knight, giant}, 9)), Move::play(1, {14, 8}));
}

TEST(Tactician, ThinksOnceASecondUnlessItIsFull) {
  Battle battle(arena1());
  place(battle, 1, mini_pekka, {3500, 14000});
  EXPECT_NE(choice(Tactician::choose, seeing(battle, {knight, skeletons}, 9)), Move::wait());
  battle.frame = 15;
  EXPECT_EQ(choice(Tactician::choose, seeing(battle, {knight, skeletons}, 9)), Move::wait());
  EXPECT_NE(choice(Tactician::choose, seeing(battle, {knight, skeletons}, 10)), Move::wait());
}

TEST(Tactician, FinishesATowerWithASpellWhenTimeIsShort) {
  Battle battle(arena1());
  set_hp(battle, 1, right_princess, 100);
  EXPECT_EQ(choice(Tactician::choose, seeing(battle, {fireball}, 4)), Move::wait());
  battle.frame = 5100;
  EXPECT_EQ(choice(Tactician::choose, seeing(battle, {fireball}, 4)), Move::play(0, {3, 25}));
}

TEST(Heuristic, BeatsRandom) { EXPECT_GE(win_rate(Heuristic::choose, Clash::random_move, 200), 0.98); }
TEST(Tactician, BeatsHeuristic) { EXPECT_GE(win_rate(Tactician::choose, Heuristic::choose, 60), 0.95); }
TEST(Tactician, BeatsSpammer) { EXPECT_GE(win_rate(Tactician::choose, Spammer::choose, 40), 0.95); }

TEST(ClashBots, PlayCardsThatTheyWereNotWrittenFor) {
  const Rules rules =
      rules_from(example_from_the_manual("toml").substr(example_from_the_manual("toml").find("[cards")));
  constexpr std::uint8_t spear_goblins = 8;
  const View view = Clash(Battle(rules), {Deck{9, spear_goblins, skeletons, fireball}, rules.decks[1]}).view(0);
  EXPECT_EQ(choice(Spammer::choose, view), Move::play(1, {9, 9})) << "as archers, which come before skeletons";
  for (const Script script : {Spammer::choose, Heuristic::choose, Tactician::choose}) {
    EXPECT_EQ(win_rate(script, Idle::choose, 2, rules), 1);
  }
}

}  // namespace
}  // namespace palestra::clash
