#include "tests/engine/clash/scenes.hpp"

namespace palestra::clash {
namespace {

using ::testing::ElementsAre;

constexpr Tile bridge_head{3, 14};

/// Runs frames until something holds, and returns the number of the frame that made it so.
int frame_in_which(Battle& battle, const auto& holds) {
  while (!holds() && !battle.over) battle.run(1);
  return battle.frame - 1;
}

Battle lone(int card) {
  Battle battle(arena1());
  battle.play(0, card, bridge_head);
  return battle;
}

int left_princess_hp(const Battle& battle) { return battle.enemy_tower(0, left_princess).hp; }

const Rules& harmless_towers() {
  static const Rules rules = rules_from("towers.princess.range = 0.01");
  return rules;
}

int legal_actions(const Clash& game, Seat seat) {
  std::vector<std::uint8_t> mask(Move::actions);
  game.view(seat).mask_actions(mask);
  return static_cast<int>(std::ranges::count(mask, 1));
}

TEST(ClashElixir, ArrivesADropAFrameAndStopsAtTen) {
  const Rules rules = rules_from("frames_per_step = 1");
  Clash game(rules, 0);
  for (const auto& [frame, drops] : {std::pair(84, 504), {419, 839}, {420, 840}, {504, 840}}) {
    wait_until(game, frame);
    EXPECT_EQ(game.side(0).drops, drops);
    EXPECT_EQ(game.side(1).drops, drops);
  }
  EXPECT_EQ(game.side(0).wasted_drops, 84);
}

TEST(ClashElixir, DoublesAfterTwoMinutes) {
  const Rules rules = rules_from("frames_per_step = 10\nelixir.start = 0");
  Battle battle(rules);
  battle.frame = 3590;
  Clash game = match_with(giant, battle);
  wait_until(game, 3610);
  EXPECT_EQ(game.side(0).drops, 30);
  EXPECT_EQ(rules.elixir.drops_over(3590, 3610), 30);
}

TEST(ClashCards, TheSeedShufflesOneDeckAndThenTheOther) {
  EXPECT_EQ(Random(0).next(), 0xE220A8397B1DCDAF);
  const Clash game(arena1(), 0);
  EXPECT_EQ(game.side(0).cards, (Deck{archers, skeletons, giant, mini_pekka, knight, arrows, musketeer, fireball}));
  EXPECT_EQ(game.side(1).cards, (Deck{mini_pekka, fireball, giant, skeletons, arrows, archers, musketeer, knight}));
}

TEST(ClashCards, TheQueueRefillsTheSlotAndTakesThePlayedCard) {
  const Rules rules = rules_from("frames_per_step = 1");
  Clash game(rules, 0);
  step(game, Move{441});
  EXPECT_EQ(game.side(0).cards, (Deck{archers, knight, giant, mini_pekka, arrows, musketeer, fireball, skeletons}));
  EXPECT_EQ(game.side(0).drops, 337);
}

TEST(ClashActions, NameAColumnARowAndASlot) {
  for (const auto& [action, column, row, slot] :
       {std::array{0, 0, 0, 0}, {441, 3, 14, 1}, {1234, 9, 20, 2}, {2303, 17, 31, 3}}) {
    EXPECT_EQ(Move{action}.tile(), (Tile{column, row}));
    EXPECT_EQ(Move{action}.slot(), slot);
    EXPECT_EQ(Move::play(slot, {column, row}).action, action);
  }
}

TEST(ClashActions, FallenPrincessesOpenMoreTiles) {
  Battle battle(arena1());
  EXPECT_EQ(battle.zone(0, knight).listed.size(), 224);
  set_hp(battle, 1, right_princess, 0);  // on seat 0's left
  EXPECT_EQ(battle.zone(0, knight).listed.size(), 262);
  EXPECT_TRUE(battle.zone(0, knight).allows[(Tile{8, 20}.index())]);
  EXPECT_FALSE(battle.zone(0, knight).allows[(Tile{9, 20}.index())]);
  set_hp(battle, 1, left_princess, 0);
  EXPECT_EQ(battle.zone(0, knight).listed.size(), 300);
  set_hp(battle, 0, left_princess, 0);
  EXPECT_EQ(battle.zone(0, knight).listed.size(), 309);
  EXPECT_EQ(legal_actions(Clash(arena1(), 0), 0), 897);
  EXPECT_EQ(legal_actions(Clash(arena1(), 0), 1), 1249);
}

TEST(ClashActions, AnIllegalPlayIsAReportedWait) {
  Clash game(arena1(), 0);
  const Move in_enemy_half = Move::play(0, {9, 20});
  EXPECT_EQ(game.refusal(0, in_enemy_half), "archers cannot be placed on column 9, row 20");
  step(game, in_enemy_half, Move::play(2, bridge_head));
  EXPECT_EQ(game.frames(), 15);
  EXPECT_EQ(game.side(0).drops, 435);
  EXPECT_EQ(game.side(0).invalid_plays, 1);
  EXPECT_TRUE(game.view(0).last_play_invalid);
  EXPECT_FALSE(game.view(1).last_play_invalid);
  EXPECT_EQ(game.refusal(1, Move::play(0, bridge_head)), "mini_pekka costs 4 elixir, and the seat has 0");
  step(game);
  EXPECT_FALSE(game.view(0).last_play_invalid);
}

TEST(ClashActions, OneOutOfRangeIsAnErrorThatChangesNothing) {
  Clash game(arena1(), 0);
  for (const int action : {-1, 2305}) {
    EXPECT_THAT(error_of<IllegalMove>([&] { game.play(0, Move{action}); }), HasSubstr("from 0 to 2304"));
  }
  EXPECT_EQ(game.due(), SeatSet::all(2));
  EXPECT_EQ(game.side(0).invalid_plays, 0);
}

TEST(ClashCombat, EachAttackerKillsInItsNumberOfHits) {
  constexpr int none = 0;
  const std::vector<std::pair<int, std::array<int, 7>>> table = {
      // Against giant, musketeer, archers, knight, skeletons, a princess and a king.
      {giant, {none, none, none, none, none, 12, 20}},
      {musketeer, {20, 4, 2, 6, 1, 14, 24}},
      {archers, {50, 9, 4, 15, 1, 35, 60}},
      {mini_pekka, {7, 2, 1, 2, 1, 5, 8}},
      {knight, {27, 5, 2, 8, 1, 19, 32}},
      {skeletons, {63, 11, 4, 19, 1, 44, 75}},
      {-1, {40, 7, 3, 12, 1, none, none}}};
  const Rules& rules = arena1();
  const auto unit = [&](int card) { return card < 0 ? rules.princess_tower : rules.cards[card].unit; };
  const std::array victims = {unit(giant),     unit(musketeer),      unit(archers),   unit(knight),
                              unit(skeletons), rules.princess_tower, rules.king_tower};
  for (const auto& [attacker, hits] : table) {
    const int damage = unit(attacker).damage;
    for (std::size_t i = 0; i < victims.size(); ++i) {
      if (hits[i] == none) continue;
      EXPECT_EQ((victims[i].hp + damage - 1) / damage, hits[i]) << attacker << " on " << i;
    }
  }
}

TEST(ClashTroops, AppearInFormationFromTheirOwnSide) {
  Battle battle(arena1());
  battle.play(0, archers, {9, 10});
  battle.play(1, skeletons, bridge_head);
  std::vector<Vec> points;
  for (const Body& troop : battle.troops()) points.push_back(troop.position);
  EXPECT_THAT(points, ElementsAre(Vec{9000, 10500}, Vec{10000, 10500}, Vec{14500, 17000}, Vec{14933, 17750},
                                  Vec{14067, 17750}));
}

TEST(ClashTroops, ALoneKnightGetsFourHitsOnThePrincess) {
  Battle battle = lone(knight);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops()[0].position.y > 14500; }), 30);
  EXPECT_EQ(frame_in_which(battle, [&] { return !battle.shots.empty(); }), 63);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops()[0].hp < 600; }), 84);
  EXPECT_EQ(frame_in_which(battle, [&] { return left_princess_hp(battle) < 1400; }), 219);
  EXPECT_EQ(battle.troops()[0].position, (Vec{3500, 22100}));
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().empty(); }), 335);
  EXPECT_EQ(left_princess_hp(battle), 1100);
}

TEST(ClashTroops, ALoneMiniPekkaAlmostFellsThePrincess) {
  Battle battle = lone(mini_pekka);
  EXPECT_EQ(frame_in_which(battle, [&] { return left_princess_hp(battle) < 1400; }), 156);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().empty(); }), 324);
  EXPECT_EQ(left_princess_hp(battle), 100);
}

TEST(ClashTroops, ALoneGiantFellsThePrincessAndWakesTheKing) {
  Battle battle = lone(giant);
  EXPECT_EQ(frame_in_which(battle, [&] { return left_princess_hp(battle) < 1400; }), 283);
  EXPECT_FALSE(battle.is_active(battle.tower(1, king)));
  EXPECT_EQ(frame_in_which(battle, [&] { return left_princess_hp(battle) == 0; }), 778);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().empty(); }), 941);
  EXPECT_TRUE(battle.is_active(battle.tower(1, king)));
  EXPECT_EQ(battle.tower(1, king).hp, 2400);
}

TEST(ClashTroops, LoneSkeletonsDieWithoutAHit) {
  Battle battle = lone(skeletons);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().size() == 2; }), 69);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().size() == 1; }), 91);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().empty(); }), 112);
  EXPECT_EQ(left_princess_hp(battle), 1400);
}

TEST(ClashCombat, AMiniPekkaKillsAKnightInTwoBlows) {
  Battle battle(harmless_towers());
  place(battle, 0, knight, {9000, 11000});
  place(battle, 1, mini_pekka, {9000, 13600});
  battle.run(1);
  EXPECT_EQ(battle.troops()[0].hp, 275);
  EXPECT_EQ(battle.troops()[1].hp, 525);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops()[1].hp == 450; }), 36);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().size() == 1; }), 54);
  EXPECT_EQ(battle.troops()[0].hp, 450);
}

TEST(ClashCombat, EqualKnightsDieInTheSameFrame) {
  Battle battle(harmless_towers());
  place(battle, 0, knight, {9000, 11000});
  place(battle, 1, knight, {9000, 13600});
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().size() < 2; }), 252);
  EXPECT_TRUE(battle.troops().empty());
}

TEST(ClashCombat, ShotsTakeTimeToLand) {
  Battle battle(harmless_towers());
  place(battle, 0, musketeer, {6000, 14000});
  place(battle, 1, archers, {12000, 14000});
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.shots.size() == 2; }), 0);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops()[1].hp < 125; }), 8);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops()[0].hp < 340; }), 11);
  EXPECT_EQ(frame_in_which(battle, [&] { return battle.troops().size() == 1; }), 38);
  EXPECT_EQ(battle.troops()[0].hp, 300);
}

TEST(ClashSpells, DoLessToTowersAndReachTheirEdges) {
  for (const auto& [spell, row, hp] :
       {std::tuple(fireball, 25, 1270), {fireball, 21, 1270}, {fireball, 20, 1400}, {arrows, 25, 1354}}) {
    Battle battle(arena1());
    battle.play(0, spell, {3, row});
    EXPECT_EQ(left_princess_hp(battle), hp) << "row " << row;
  }
}

TEST(ClashSpells, AFireballBetweenTwoTowersHitsBothAndWakesTheKing) {
  const Rules rules = rules_from("rewards.mode = 'dense'");
  Clash game = match_with(fireball, Battle(rules));
  step(game, Move::play(0, {5, 27}));
  EXPECT_EQ(left_princess_hp(game.battle()), 1270);
  EXPECT_EQ(game.battle().tower(1, king).hp, 2270);
  EXPECT_TRUE(game.battle().is_active(game.battle().tower(1, king)));
  EXPECT_NEAR(game.earned(0), 0.27, 1e-12);
  EXPECT_NEAR(game.earned(1), -0.26, 1e-12);
}

TEST(ClashSpells, AFireballKnocksBackAllButAGiantAndNeverIntoTheRiver) {
  for (const auto& [card, from, to, hp] : {std::tuple(knight, 21500, 23500, 275),
                                           {knight, 18500, 17000, 275},
                                           {knight, 20500, 22500, 275},
                                           {giant, 21500, 21500, 1675}}) {
    Battle battle(arena1());
    place(battle, 1, card, {9500, from}, /*deploying=*/true);
    battle.play(0, fireball, {9, 20});
    battle.run(1);
    EXPECT_EQ(battle.troops()[0].position, (Vec{9500, to}));
    EXPECT_EQ(battle.troops()[0].hp, hp);
  }
}

TEST(ClashTroops, ThatOverlapEachGiveWayByHalf) {
  Battle battle(arena1());
  for (const int x : {9000, 10200}) place(battle, 0, knight, {x, 10000}, /*deploying=*/true);
  battle.run(1);
  EXPECT_EQ(battle.troops()[0].position, (Vec{8900, 10000}));
  EXPECT_EQ(battle.troops()[1].position, (Vec{10300, 10000}));
}

TEST(ClashResult, AMatchWithNoPlaysIsDrawnAfterFourMinutes) {
  Clash game(arena1(), 0);
  wait_until(game, never);
  EXPECT_EQ(game.frames(), 7200);
  EXPECT_EQ(game.clock(), 480);
  EXPECT_EQ(game.winner(), std::nullopt);
  EXPECT_EQ(game.refusal(0, Move::wait()), "the match is over");
}

TEST(ClashResult, ACrownWinsAtThreeMinutesAndNotBefore) {
  Battle battle(arena1());
  set_hp(battle, 0, left_princess, 0);
  battle.run(5399);
  EXPECT_FALSE(battle.over);
  battle.run(100);
  EXPECT_EQ(battle.frame, 5400);
  EXPECT_EQ(battle.winner, 1);
}

TEST(ClashResult, TheWeakestTowerBreaksATie) {
  for (const auto& [enemy_left_hp, winner] : {std::pair<int, std::optional<Seat>>(400, 1), {300, std::nullopt}}) {
    Battle battle(arena1());
    set_hp(battle, 0, right_princess, 300);
    set_hp(battle, 1, left_princess, enemy_left_hp);
    set_hp(battle, 1, right_princess, 400);
    battle.run(7200);
    EXPECT_TRUE(battle.over);
    EXPECT_EQ(battle.winner, winner);
  }
}

TEST(ClashResult, KingsThatFallTogetherDraw) {
  Battle battle(arena1());
  for (const Seat seat : {0, 1}) set_hp(battle, seat, king, 130);
  Clash game(battle, {holding({fireball}), holding({fireball})});
  step(game, Move::play(0, {9, 29}), Move::play(0, {9, 29}));
  EXPECT_TRUE(game.due().empty());
  EXPECT_EQ(game.frames(), 1);
  EXPECT_EQ(game.winner(), std::nullopt);
}

}  // namespace
}  // namespace palestra::clash
