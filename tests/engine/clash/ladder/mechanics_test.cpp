// A test for each mechanic. The expected values are worked out from the figures in config/clash/ladder/.
#include <gtest/gtest.h>

#include "config/toml.hpp"
#include "engine/clash/ladder/battle.hpp"
#include "engine/clash/ladder/names.hpp"
#include "engine/clash/ladder/read_rules.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int dummy_hp = 10'000;

/// Towers that do no harm, and a troop that stands still, since it never finishes deploying.
const Rules& test_rules() {
  static const Rules rules = [] {
    config::Reader reader(config::parse_toml(R"(
      towers = { princess.damage = 0, king.damage = 0 }
      cards.dummy = { cost = 1, spawns.unit = "dummy" }
      [units.dummy]
      kind = "ground"
      hp = 10000
      radius = 0.5
      mass = 20
      speed = 1
      deploy_seconds = 1000
      targets = "ground"
      damage = 0
      hit_seconds = 1
      first_hit_seconds = 1
      range = 1
      sight = 1)",
                                             "test.toml"));
    return read_rules(reader);
  }();
  return rules;
}

class LadderMechanic : public testing::Test {
 protected:
  void play(Seat seat, std::string_view card, double x, double y) {
    const Rules& rules = test_rules();
    battle.play(seat, rules.card(find_card(*rules.set, card)),
                {static_cast<int>(x * tile_size), static_cast<int>(y * tile_size)});
  }

  void run_to(double seconds) { battle.run(static_cast<int>(std::lround(seconds * ticks_per_second)) - battle.tick); }

  int count(std::string_view unit) const {
    return static_cast<int>(
        std::ranges::count_if(battle.bodies, [&](const Body& one) { return one.unit->key == unit; }));
  }

  Body& body(std::string_view unit, int skip = 0) {
    for (Body& one : battle.bodies) {
      if (one.unit->key == unit && skip-- == 0) return one;
    }
    throw std::runtime_error("there is no " + std::string(unit));
  }

  int lost(std::string_view unit = "dummy", int skip = 0) { return body(unit, skip).unit->hp - body(unit, skip).hp; }
  double x(std::string_view unit) { return body(unit).position.x / double{tile_size}; }
  double y(std::string_view unit) { return body(unit).position.y / double{tile_size}; }

  Battle battle{test_rules()};
};

TEST_F(LadderMechanic, ABodyDeploysWindsUpAndThenHitsInRhythm) {
  play(0, "knight", 9, 10);
  play(1, "dummy", 9, 12);
  run_to(1.45);
  EXPECT_EQ(lost(), 0);
  run_to(1.5);
  EXPECT_EQ(lost(), 202);
  run_to(1.5 + 2 * 1.2);
  EXPECT_EQ(lost(), 3 * 202);
}

TEST_F(LadderMechanic, ASquadIsMixedStaggeredAndMirroredOnTheRight) {
  play(0, "goblin gang", 14.5, 10.5);
  EXPECT_EQ(count("goblin"), 3);
  EXPECT_EQ(body("goblin").position, (Vec{13'500, 11'080}));
  EXPECT_EQ(body("spear_goblin", 2).active_from, 5 * 2 + 20);
}

TEST_F(LadderMechanic, AKillIsFollowedByAPause) {
  play(0, "knight", 3.25, 10);
  play(1, "dummy", 3.25, 12);
  body("dummy").hp = 1;
  run_to(1.75);
  EXPECT_EQ(y("knight"), 10);
  run_to(1.8);
  EXPECT_GT(y("knight"), 10);
}

TEST_F(LadderMechanic, AShooterPassesOverADoomedTarget) {
  play(0, "musketeer", 8, 10);
  play(1, "dummy", 9, 14);
  play(1, "dummy", 13, 14);
  body("dummy").hp = 1;
  run_to(0.7);
  play(0, "archers", 9, 11);
  run_to(1.8);  // the musketeer fired at 1.7 s
  ASSERT_EQ(count("dummy"), 2);
  EXPECT_EQ(&battle.bodies[body("archer").target], &body("dummy", 1));
}

TEST_F(LadderMechanic, TwoGiantsGetPastEachOtherOnABridge) {
  play(0, "giant", 3.5, 12.5);
  play(1, "giant", 3.5, 19.5);
  run_to(12);
  EXPECT_GT(y("giant"), 18);
  EXPECT_LT(body("giant", 1).position.y, 14'000);
}

TEST_F(LadderMechanic, TheHeavierBodyPushesTheLighterFarther) {
  play(0, "giant", 9, 10);
  play(0, "ice spirit", 9.5, 10);
  run_to(0.9);
  EXPECT_NEAR(x("ice_spirit") - x("giant"), 0.75 + 0.4, 0.15);
  EXPECT_NEAR(x("giant"), 9, 0.1);
}

TEST_F(LadderMechanic, AFastTroopShovesASlowOneAlong) {
  play(0, "giant", 3.25, 10.5);
  play(0, "mini pekka", 3.25, 9.3);
  run_to(6);
  EXPECT_GT(y("giant"), 10.5 + 5 * 0.9 + 0.5);
}

TEST_F(LadderMechanic, AFlierCrossesTheRiverAndGroundAttacksMissIt) {
  play(0, "mega minion", 8, 14.5);
  play(1, "valkyrie", 8, 17.5);
  run_to(6);
  EXPECT_EQ(lost("mega_minion"), 0);
  EXPECT_GE(lost("valkyrie"), 312);
  EXPECT_GT(y("mega_minion"), 15);
}

TEST_F(LadderMechanic, SplashHitsAllThatTouchItsCircle) {
  play(0, "wizard", 9, 9);
  for (const double at : {9.0, 10.9, 6.9}) play(1, "dummy", at, 13);
  run_to(2.5);
  EXPECT_EQ(lost("dummy", 1), 281);
  EXPECT_EQ(lost("dummy", 2), 0);
}

TEST_F(LadderMechanic, ASplashAroundTheAttackerReachesAKingOnce) {
  play(0, "valkyrie", 9, 25.9);  // at the end of her range
  play(1, "valkyrie", 9, 5);
  run_to(2);
  EXPECT_EQ(lost("king_tower", 1), 266);
  EXPECT_EQ(lost("king_tower", 0), 266);
}

TEST_F(LadderMechanic, AShotThatDoesNotFollowCanMiss) {
  play(0, "bomber", 9, 9);
  play(1, "dummy", 9, 14);
  run_to(1.3);
  ASSERT_EQ(battle.shots.size(), 1);
  body("dummy").position.x += 2'500;
  run_to(2.5);
  EXPECT_EQ(lost(), 0);
}

TEST_F(LadderMechanic, ABuildingDecaysAndIgnoresItsBlindRange) {
  play(0, "mortar", 9.5, 9.5);
  play(1, "dummy", 9.5, 12.5);
  run_to(3.5 + 10);
  EXPECT_EQ(lost(), 0);
  EXPECT_EQ(lost("mortar"), 1369 / 3);
}

TEST_F(LadderMechanic, AThrownSpellLandsInWaves) {
  play(1, "dummy", 9, 14);
  play(0, "arrows", 9, 14);  // 11 tiles at 22 a second
  run_to(0.45);
  EXPECT_EQ(lost(), 0);
  run_to(0.6);
  EXPECT_EQ(lost(), 122);
  run_to(2);
  EXPECT_EQ(lost(), 3 * 122);
}

TEST_F(LadderMechanic, KnockbackThrowsATroopFromTheCentre) {
  play(1, "dummy", 10, 12);
  play(0, "fireball", 9, 12);
  run_to(2);
  EXPECT_EQ(body("dummy").position, (Vec{10'900, 12'000}));
}

TEST_F(LadderMechanic, AStunStopsWalkingForItsTime) {
  play(0, "knight", 3.25, 9);
  run_to(1);
  play(1, "freeze", 3.25, 9);
  run_to(6);
  EXPECT_NEAR(y("knight"), 9 + 1.2, 0.01);
}

TEST_F(LadderMechanic, InMidJumpOnlyAntiAirCanTargetAHog) {
  play(0, "hog rider", 7.5, 14.5);
  run_to(1.6);
  ASSERT_TRUE(in_water(body("hog_rider").position));
  EXPECT_EQ(body("hog_rider").targetable, layer::air);
  EXPECT_NEAR(length(body("hog_rider").step), 3'200.0 / 20, 2);
}

TEST_F(LadderMechanic, AOneShotAttackerDiesAndItsShotFliesOn) {
  play(0, "fire spirit", 9, 10);
  play(1, "dummy", 9, 13);
  run_to(1.25);
  EXPECT_EQ(count("fire_spirit"), 0);
  EXPECT_EQ(lost(), 0);
  run_to(2);
  EXPECT_EQ(lost(), 207);
}

TEST_F(LadderMechanic, ADeathBlastWaitsForItsFuse) {
  play(0, "balloon", 9, 12);
  play(1, "dummy", 9, 13);
  body("balloon").hp = 0;
  run_to(3);
  EXPECT_EQ(lost(), 0);
  run_to(3.1);
  EXPECT_EQ(lost(), 240);
}

TEST_F(LadderMechanic, TheStrongestSlowTimesTheStrongestHasteApplies) {
  play(0, "knight", 3.25, 10);
  play(0, "rage", 3.25, 10);
  play(1, "earthquake", 3.25, 10);
  play(1, "poison", 3.25, 10);
  run_to(2);
  EXPECT_NEAR(y("knight"), 10 + 1.2 * 0.5 * 1.3, 0.01);
}

TEST_F(LadderMechanic, ARollHitsEachEnemyOnce) {
  play(1, "dummy", 9, 13);
  play(1, "dummy", 10, 19);
  play(1, "dummy", 12, 14);
  play(0, "the log", 9, 11);
  run_to(4);
  EXPECT_EQ(lost("dummy", 0), 268);
  EXPECT_EQ(lost("dummy", 1), 268);
  EXPECT_EQ(lost("dummy", 2), 0);
}

TEST_F(LadderMechanic, AReturningShotHitsOnceEachWay) {
  play(0, "executioner", 9, 8);
  play(1, "dummy", 9, 11);
  play(1, "dummy", 9, 14);
  run_to(3.2);
  EXPECT_EQ(lost("dummy", 0), 2 * 179);
  EXPECT_EQ(lost("dummy", 1), 2 * 179);
}

TEST_F(LadderMechanic, AHiddenBuildingIsSafeUntilItRises) {
  play(0, "tesla", 9, 10);
  run_to(2);
  play(1, "zap", 9, 10);
  run_to(3.5);
  EXPECT_EQ(lost("tesla"), 1182 / 10);
  play(1, "dummy", 9, 14);
  run_to(4);
  play(1, "zap", 9, 10);
  run_to(6);
  EXPECT_EQ(lost("tesla"), 1182 / 5 + 192);
}

TEST_F(LadderMechanic, ADeliveredTroopIsKeptOutOfTheWater) {
  play(0, "barbarian barrel", 9.5, 12);  // it ends at y 16.5
  run_to(2);
  EXPECT_EQ(body("barbarian").position, (Vec{9'500, 17'000}));
}

TEST_F(LadderMechanic, ABeamHeatsOnOneTargetUntilAStun) {
  play(0, "inferno tower", 9.5, 9.5);
  play(1, "dummy", 9.5, 13.5);
  run_to(5);
  const int heated = 4 * 43 + 5 * 158 + 847;
  EXPECT_EQ(lost(), heated);
  play(1, "zap", 9.5, 9.5);
  run_to(6.3);  // it needs 1.2 s from its last hit
  EXPECT_EQ(lost(), heated + 43);
}

TEST_F(LadderMechanic, DeathSpawnsCannotBeTargetedAtFirst) {
  play(0, "lava hound", 9, 10);
  body("lava_hound").hp = 0;
  run_to(0.4);
  EXPECT_EQ(count("lava_pup"), 6);
  EXPECT_EQ(body("lava_pup").targetable, 0);
  run_to(0.45);
  EXPECT_EQ(body("lava_pup").targetable, layer::air);
}

TEST_F(LadderMechanic, ASpawnerMakesWavesOnItsClock) {
  play(0, "witch", 9, 6);
  run_to(1.9);
  EXPECT_EQ(count("skeleton"), 0);
  run_to(8.9);
  EXPECT_EQ(count("skeleton"), 4);
  run_to(9.1);
  EXPECT_EQ(count("skeleton"), 8);
}

TEST_F(LadderMechanic, ASpawnerMayWaitForAnEnemy) {
  play(0, "goblin hut", 9.5, 8.5);
  run_to(10);
  EXPECT_EQ(count("spear_goblin"), 0);
  play(1, "dummy", 9.5, 14.5);
  run_to(11);
  EXPECT_EQ(count("spear_goblin"), 1);
}

TEST_F(LadderMechanic, AShieldTakesTheWholeHitThatBreaksIt) {
  play(0, "dark prince", 9, 10);
  play(1, "lightning", 9, 10);
  run_to(1);
  EXPECT_EQ(body("dark_prince").shield, 0);
  EXPECT_EQ(lost("dark_prince"), 0);
}

TEST_F(LadderMechanic, AChargeNeedsAnUnbrokenWalk) {
  play(0, "prince", 3.25, 9);
  run_to(3.5);
  EXPECT_EQ(length(body("prince").step), 120);
  play(1, "zap", 3.25, 12);
  run_to(4.5);
  EXPECT_EQ(length(body("prince").step), 60);
}

TEST_F(LadderMechanic, OverlappingZonesEachDoTheirDamage) {
  play(1, "dummy", 9, 12);
  play(0, "poison", 9, 12);
  play(0, "poison", 10, 12);
  run_to(10);
  EXPECT_EQ(lost(), 2 * 8 * 92);
}

TEST_F(LadderMechanic, AZoneRaisesBodiesAtItsTimes) {
  play(0, "graveyard", 9.5, 9.5);
  run_to(3);
  EXPECT_EQ(count("skeleton"), 2);
  run_to(9);
  EXPECT_EQ(count("skeleton"), 12);
}

TEST_F(LadderMechanic, AnArrivalBlastComesFirstAndTwinBoltsHitTwo) {
  play(1, "dummy", 9, 12);
  play(1, "dummy", 9, 14);
  play(0, "electro wizard", 9, 9);
  run_to(0.05);
  EXPECT_EQ(lost("dummy", 0), 192);
  run_to(2);
  EXPECT_EQ(lost("dummy", 0), 192 + 117);
  EXPECT_EQ(lost("dummy", 1), 117);
}

TEST_F(LadderMechanic, ABurrowerIsUntouchableOnItsWay) {
  play(0, "miner", 9, 22.5);  // 19.5 tiles at 13 a second
  run_to(0.5);
  play(1, "zap", 9, 9.5);
  run_to(1.5);
  EXPECT_EQ(lost("miner"), 0);
  EXPECT_EQ(body("miner").position, (Vec{9'000, 22'500}));
  EXPECT_EQ(body("miner").active_from, 50);
}

TEST_F(LadderMechanic, APullIsAMultipleOfTheVictimsSpeed) {
  play(1, "dummy", 14, 12);
  play(0, "tornado", 9, 12);
  run_to(2);
  EXPECT_NEAR(x("dummy"), 14 - 3.6 * 1.05, 0.01);
}

TEST_F(LadderMechanic, RankedStrikesTakeTheStrongestOnceEach) {
  for (int i = 0; i < 4; ++i) {
    play(1, "dummy", 7 + 1.2 * i, 12);
    body("dummy", i).hp -= i == 1 ? 1 : 0;
  }
  play(0, "lightning", 9, 12);
  run_to(2);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(lost("dummy", i), i == 1 ? 1 : 1057);
}

TEST_F(LadderMechanic, StrikesOnEveryoneWeakenInACrowd) {
  play(1, "dummy", 8, 12);
  play(0, "void", 9, 12);
  run_to(2);
  play(1, "dummy", 10, 12);
  run_to(5);
  EXPECT_EQ(lost(), 696 + 2 * 294);
}

TEST_F(LadderMechanic, AStrikeMayGroundAFlierAndHurtItLater) {
  play(1, "balloon", 9, 12);
  play(0, "vines", 9, 12);
  run_to(1.5);
  EXPECT_EQ(body("balloon").targetable, layer::ground);
  EXPECT_EQ(lost("balloon"), 0);
  run_to(3.2);
  EXPECT_EQ(body("balloon").targetable, layer::air);
  EXPECT_EQ(lost("balloon"), 2 * 153);
}

TEST_F(LadderMechanic, ADashCrossesTheRiverUnhurtAndHitsHarder) {
  play(0, "bandit", 9, 13);
  play(1, "dummy", 9, 19);
  run_to(1.9);
  play(1, "zap", 9, 15);
  run_to(2.6);
  EXPECT_EQ(lost("bandit"), 0);
  EXPECT_EQ(lost(), 389);
  EXPECT_GE(y("bandit"), 17);
}

TEST_F(LadderMechanic, StealthHidesFromTargetingButNotFromAreas) {
  play(0, "royal ghost", 9, 13);
  play(1, "tesla", 9, 18);
  play(1, "zap", 9, 13);
  run_to(3);
  EXPECT_EQ(lost("royal_ghost"), 192);
}

TEST_F(LadderMechanic, AHoveringTroopWalksOverWaterAndStaysOnTheGroundLayer) {
  play(0, "royal ghost", 9, 14.5);
  play(1, "dummy", 9, 20);
  run_to(2);
  EXPECT_TRUE(in_water(body("royal_ghost").position));
  EXPECT_EQ(body("royal_ghost").layer, layer::ground);
}

TEST_F(LadderMechanic, ASlowLoaderNeedsItsWholeTimeAndRecoils) {
  play(0, "sparky", 9, 9);
  play(1, "dummy", 9, 13);
  run_to(4.95);
  EXPECT_EQ(lost(), 0);
  run_to(5.5);
  EXPECT_EQ(lost(), 1331);
  EXPECT_NEAR(y("sparky"), 9 - 0.75, 0.1);
}

TEST_F(LadderMechanic, MoreOfAFanHitsAtCloseRange) {
  play(0, "hunter", 4, 10);
  play(1, "dummy", 4, 11.5);
  play(0, "hunter", 14, 10);
  play(1, "dummy", 14, 14.9);
  run_to(2.5);
  EXPECT_EQ(lost("dummy", 0), 10 * 84);
  EXPECT_EQ(lost("dummy", 1), 4 * 84);  // those within asin(0.8 / 4.3), or 10.7 degrees
}

TEST_F(LadderMechanic, AShotThatStopsHitsOnlyOneOfTwoThatItTouches) {
  play(0, "hunter", 4, 10);
  play(1, "dummy", 3.5, 12);
  play(1, "dummy", 4.5, 12);
  run_to(2.5);
  EXPECT_EQ(lost("dummy", 0) + lost("dummy", 1), 10 * 84);
}

TEST_F(LadderMechanic, AChainStopsAtItsNumberOfVictims) {
  play(0, "electro dragon", 2, 12);
  for (const double at : {5, 8, 11, 14}) play(1, "dummy", at, 12);
  run_to(3);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(dummy_hp - body("dummy", i).hp, i < 3 ? 192 : 0);
}

TEST_F(LadderMechanic, AKingWakesAfterAPrincessFalls) {
  battle.bodies[tower_index(0, Tower::left)].hp = 0;
  run_to(1);
  EXPECT_EQ(battle.tower(0, Tower::king).active_from, 1 + 71);
  EXPECT_EQ(battle.tower(1, Tower::king).active_from, never);
}

}  // namespace
}  // namespace palestra::clash::ladder
