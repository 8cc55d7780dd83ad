// The match round the battle, the reading of rules, and what holds in any match.
#include <bit>

#include <gtest/gtest.h>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "engine/clash/ladder/names.hpp"
#include "engine/clash/ladder/placement.hpp"
#include "engine/clash/ladder/read_rules.hpp"
#include "tests/engine/clash/ladder/random_play.hpp"

namespace palestra::clash::ladder {
namespace {

Rules rules_with(std::string_view toml) {
  config::Reader reader(config::parse_toml(toml, "mine.toml"));
  Rules rules = read_rules(reader);
  reader.finish();
  return rules;
}

const Rules& standard() {
  static const Rules rules = load_rules();
  return rules;
}

const Card& card(std::string_view name) { return standard().card(find_card(*standard().set, name)); }

/// Both hands are Hog Rider, Musketeer, Cannon and Ice Golem; then come Ice Spirit and Skeletons.
Match hog_match(const Rules& rules = standard()) {
  const Deck& deck = find_deck(rules.decks, "2.6 Hog");
  return {rules, {deck, deck}};
}

testing::AssertionResult is_refused(std::string_view toml, std::string_view words) {
  try {
    rules_with(toml);
  } catch (const UsageError& error) {
    const bool says = std::string_view(error.what()).find(words) != std::string_view::npos;
    return testing::AssertionResult(says) << error.what();
  }
  return testing::AssertionFailure() << "it was accepted";
}

int count_tiles(const TileSet& set) {
  int count = 0;
  for (const std::uint32_t row : set.bits) count += std::popcount(row);
  return count;
}

/// A seat's bodies, as it sees them.
std::vector<int> seen(const Battle& battle, Seat seat) {
  std::vector<int> facts;
  for (const Body& body : battle.bodies) {
    const Vec at = seen_by(seat, body.position);
    if (body.seat == seat) facts.insert(facts.end(), {at.x, at.y, body.hp, body.shield, body.reload});
  }
  return facts;
}

TEST(LadderRules, HaveEveryRealCardOrSayWhatItNeeds) {
  EXPECT_EQ(standard().set->cards.size() + standard().set->missing.size(), 123);
  EXPECT_EQ(standard().decks.size(), 8);
  EXPECT_TRUE(is_refused("seat0.deck = 'zap,knight,giant,miner,golem,bats,rage,MOTHER witch'",
                         "Mother Witch cannot be played: it needs a mechanic that the engine lacks (curses)"));
}

TEST(LadderRules, TakeNamesInAnyCaseWithOrWithoutDotsAndSpaces) {
  for (const char* name : {"Mini P.E.K.K.A", "minipekka", " MINI_PEKKA ", "mini-p.e.k.k.a."}) {
    EXPECT_EQ(card(name).key, "mini_pekka");
  }
  EXPECT_EQ(find_deck(standard().decks, "LOG BAIT"), find_deck(standard().decks, "logbait"));
}

TEST(LadderRules, RefuseBadDecksAndSuggestNames) {
  const std::string seven = "seat1.deck = 'zap,knight,giant,miner,golem,bats,rage";
  EXPECT_TRUE(is_refused(seven + "'", "mine.toml:1: 'seat1.deck' is refused: a deck has 8 cards, not 7"));
  EXPECT_TRUE(is_refused(seven + ",Z.A.P'", "cannot hold Zap twice"));
  EXPECT_TRUE(is_refused(seven + ",hog ryder'", "no card 'hog ryder'; the nearest are Hog Rider, "));
  EXPECT_TRUE(is_refused(seven + ",log'", "the nearest are The Log, "));
  EXPECT_TRUE(is_refused("seat0.pool = ['hog', 'golen']", "no deck 'golen'; the nearest are Golem, "));
}

TEST(LadderRules, RefuseBadCards) {
  EXPECT_TRUE(is_refused("units.golemite.leaves_behind.unit = 'golem'", "never end: golem -> golemite -> golem"));
  EXPECT_TRUE(is_refused("units.witch.brood.unit = 'witch'", "never end: witch -> witch"));
  EXPECT_TRUE(is_refused("units.knight.hp = 0", "'units.knight.hp' must be from 1"));
  EXPECT_TRUE(is_refused("units.knight.sheild = 5", "did you mean 'units.knight.shield'"));
  EXPECT_TRUE(is_refused("cards.mine.cost = 1", "'cards.mine.spawns' is missing"));
  EXPECT_TRUE(is_refused("cards.zap.name = 'Knight'", "cannot be told from 'knight'"));
  EXPECT_TRUE(is_refused("cards.archers.spawns.y = 0", "must list 2 values"));
}

TEST(LadderRules, RefuseMechanicsThatCouldNotWork) {
  EXPECT_TRUE(is_refused("units.prince.charge.run_up = 0", "'units.prince.charge.run_up' must be from 0.05"));
  EXPECT_TRUE(is_refused("units.bowler.splash.radius = 1", "cannot be combined with splash, chain, heat or charge"));
  EXPECT_TRUE(is_refused("units.electro_dragon.splash.radius = 1", "cannot be combined with splash"));
  EXPECT_TRUE(is_refused("cards.void.strikes.hurts_after_seconds = [1]", "cannot be combined with by_crowd"));
}

TEST(LadderRules, ReadAFileFromWindowsInAnyLetterCase) {
  const Rules rules = rules_with("\xEF\xBB\xBF[Units.KNIGHT]\r\nHP = 5\r\nKind = 'AIR'\r\n");
  EXPECT_EQ(find_unit(*rules.set, "knight").hp, 5);
  EXPECT_EQ(find_unit(*rules.set, "knight").kind, Kind::air);
}

TEST(LadderRules, TakeHundredsOfNewCards) {
  std::string toml;
  for (int i = 0; i < 300; ++i) toml += concat("cards.new", i, " = { cost = 1, spawns.unit = 'bat' }\n");
  EXPECT_EQ(rules_with(toml).set->cards.size(), standard().set->cards.size() + 300);
}

TEST(LadderMatch, DrawsEachDeckFromItsPoolAndShufflesIt) {
  const Rules rules = rules_with("seat0.deck = 'golem'\nseat1.pool = ['hog', 'x-bow']");
  std::vector<int> first_cards;
  int hog_decks = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const Match match(rules, seed);
    const auto holds = [&](Seat seat, const char* name) {
      Deck deck{};
      std::ranges::copy(match.player(seat).hand, deck.begin());
      std::copy_n(match.player(seat).queue.begin(), hand_size, deck.begin() + hand_size);
      return std::ranges::is_permutation(deck, find_deck(rules.decks, name));
    };
    EXPECT_TRUE(holds(0, "golem"));
    EXPECT_TRUE(holds(1, "hog") || holds(1, "x-bow"));
    hog_decks += holds(1, "hog") ? 1 : 0;
    const int first = match.player(0).hand[0];
    if (std::ranges::count(first_cards, first) == 0) first_cards.push_back(first);
  }
  EXPECT_NEAR(hog_decks, 50, 20);
  EXPECT_EQ(first_cards.size(), deck_size);
}

TEST(LadderMatch, ElixirStartsAtSixStopsAtTenAndSpeedsUp) {
  Match match = hog_match();
  const int one = standard().one_elixir;
  match.run(56);
  EXPECT_EQ(match.player(0).elixir, 7 * one);
  for (const auto& [tick, gained] : {std::pair{2000, 1}, {2400, 2}, {4800, 3}}) {
    match.run(tick - match.battle().tick);
    ASSERT_EQ(match.player(0).elixir, 10 * one);
    Match copy = match;
    copy.tap(0, 0, {9, 9});
    copy.run(56);
    EXPECT_EQ(copy.player(0).elixir, (6 + gained) * one);
  }
}

TEST(LadderMatch, AHandRefillsAtMostOnceASecondAndRefusesWhatCannotBePlayed) {
  Match match = hog_match();
  EXPECT_EQ(match.tap(0, 0, {9, 9}), Refusal::opening_wait);
  match.run(90);
  EXPECT_EQ(match.tap(0, 4, {9, 9}), Refusal::no_such_slot);
  EXPECT_EQ(match.tap(0, 0, {18, 9}), Refusal::no_such_tile);
  EXPECT_EQ(match.tap(0, 0, {9, 9}), std::nullopt);
  EXPECT_EQ(standard().card(match.player(0).hand[0]).name, "Ice Spirit");
  EXPECT_EQ(match.tap(0, 0, {9, 9}), Refusal::too_fast);
  match.run(1);
  EXPECT_EQ(match.tap(0, 1, {9, 9}), Refusal::elixir);
  EXPECT_EQ(match.tap(0, 0, {9, 9}), std::nullopt);
  match.run(18);
  EXPECT_EQ(match.tap(0, 0, {9, 9}), Refusal::empty_slot);
  match.run(1);
  EXPECT_EQ(standard().card(match.player(0).hand[0]).name, "Skeletons");
  EXPECT_EQ(standard().card(match.player(0).queue[2]).name, "Hog Rider");
  EXPECT_STREQ(describe(Refusal::elixir), "the card costs more elixir than the seat has");
}

TEST(LadderMatch, ADelayedTapIsPaidAtOnceAndLandsLaterOnALegalTile) {
  const Rules rules = rules_with("match.play_delay_seconds = 1.1");
  Match match = hog_match(rules);
  match.run(400);
  match.tap(1, 0, {5, 25});
  EXPECT_EQ(match.player(1).elixir, 6 * rules.one_elixir);
  match.run(22);
  EXPECT_EQ(match.battle().bodies.size(), tower_count);
  match.run(1);
  ASSERT_EQ(match.battle().bodies.size(), tower_count + 1);
  EXPECT_EQ(match.battle().bodies[tower_count].position, (Vec{12'500, 17'500}));
}

TEST(LadderPlacement, FollowsTowersBuildingsAndFootprints) {
  Battle battle(standard());
  const int ground = 14 * 18 + 6 - 2;
  const int towers = 2 * 9 + 16;
  const auto legal = [&](const char* name) { return legal_tiles(battle, 1, card(name)); };
  EXPECT_EQ(count_tiles(legal("knight")), ground - towers);
  EXPECT_EQ(count_tiles(legal("the log")), ground);
  EXPECT_EQ(count_tiles(legal("zap")), tiles);
  EXPECT_EQ(count_tiles(legal("goblin barrel")), tiles - 2 * 16);
  EXPECT_EQ(count_tiles(legal("miner")), tiles - 2 * 16 - 2 * towers);
  EXPECT_TRUE(legal("cannon").contains({9, 13}));
  EXPECT_FALSE(legal("cannon").contains({9, 14}));
  EXPECT_TRUE(legal("tesla").contains({9, 14}));
  battle.play(1, card("tesla"), point_of_play(1, card("tesla"), {9, 14}));
  EXPECT_EQ(battle.bodies[tower_count].position, (Vec{9'000, 18'000}));
  EXPECT_EQ(count_tiles(legal("knight")), ground - towers - 4);
  battle.bodies[tower_index(0, Tower::left)].hp = 0;
  EXPECT_EQ(count_tiles(legal("knight")), ground - towers - 4 + 4 * 9 - 1 + 2);
  EXPECT_TRUE(legal("knight").contains({14, 20}));
}

TEST(LadderResult, GoesByTheKingThenCrownsThenTheWeakestTower) {
  const auto ending = [](int tick, Tower tower, int hp) {
    Battle battle(standard());
    battle.run(tick);
    battle.bodies[tower_index(0, tower)].hp = hp;
    battle.run(never);
    return std::pair(battle.tick, battle.winner.value_or(-1));
  };
  EXPECT_EQ(ending(10, Tower::king, 0), std::pair(11, 1));
  EXPECT_EQ(ending(10, Tower::left, 0), std::pair(3600, 1));
  EXPECT_EQ(ending(4000, Tower::left, 0), std::pair(4001, 1));
  EXPECT_EQ(ending(10, Tower::left, 3051), std::pair(6000, 1));
  EXPECT_EQ(ending(10, Tower::king, 3052), std::pair(6000, -1));
}

TEST(LadderProperty, AMatchIsTheSameFromBothSeatsAndInACopy) {
  for (int seed = 0; seed < 60; ++seed) {
    Random decks(seed);
    const Deck first = random_deck(standard(), decks);
    const Deck second = seed % 4 == 0 ? first : random_deck(standard(), decks);
    Match match(standard(), {first, second});
    Match swapped(standard(), {second, first});
    for (std::uint64_t turn = 0; !match.battle().over; ++turn) {
      for (const Seat seat : {0, 1}) {
        // With equal decks the seats also tap alike, which makes every tie that there can be.
        Random random(derive_seed(seed, first == second ? turn : 2 * turn + seat));
        Random same = random;
        tap_at_random(match, seat, random);
        tap_at_random(swapped, enemy_of(seat), same);
      }
      match.run(10);
      Match copy = swapped;
      copy.run(10);
      swapped = copy;
      for (const Seat seat : {0, 1}) {
        ASSERT_EQ(seen(match.battle(), seat), seen(swapped.battle(), enemy_of(seat))) << seed << " at " << turn;
      }
    }
    EXPECT_TRUE(swapped.battle().over);
    EXPECT_EQ(match.battle().dropped, 0);
  }
}

TEST(LadderProperty, WalkersStayOnLandAndInTheArena) {
  Random random(7);
  for (int i = 0; i < 60; ++i) {
    Match match(standard(), {random_deck(standard(), random), random_deck(standard(), random)});
    for (; !match.battle().over; match.run(4)) {
      tap_at_random(match, random.below(2), random);
      for (const Body& body : match.battle().bodies) {
        const Unit& unit = *body.unit;
        const bool may_cross = unit.kind == Kind::air || unit.hovers || unit.river_jump_speed > 0 ||
                               body.motion == Motion::dashing || body.motion == Motion::burrowing;
        ASSERT_TRUE(body.position == inside(body.position) && (may_cross || !in_water(body.position))) << unit.key;
      }
    }
  }
}

TEST(LadderLimit, ASeatAtItsLimitLosesOnlyItsNewBodies) {
  Battle battle(standard());
  for (int i = 0; i < 20; ++i) battle.play(0, card("skeleton army"), {9'000, 10'000});
  EXPECT_EQ(battle.count_bodies(0), seat_limit);
  EXPECT_EQ(battle.dropped, 20 * 15 + 3 - seat_limit);
  for (int i = 0; i < 300; ++i) battle.play(1, card("princess"), {9'000, 22'000});
  for (int i = 0; i < 300; ++i) battle.play(i % 2, card(i % 3 == 0 ? "the log" : "graveyard"), {9'000, 16'000});
  EXPECT_EQ(battle.count_bodies(1), seat_limit);
  for (int tick = 0; tick < 200; ++tick) {
    battle.run(1);
    ASSERT_EQ(battle.south_to_north.size(), battle.bodies.size() - battle.crowns(0) - battle.crowns(1));
    for (const Body& body : battle.bodies) {
      ASSERT_TRUE(body.target == nobody || battle.bodies[body.target].seat != body.seat);
    }
    if (battle.crowns(0) + battle.crowns(1) > 0) break;
  }
}

TEST(LadderLimit, ATapThatWouldPassTheLimitIsRefused) {
  std::string zeros = "0";
  for (int i = 1; i < 100; ++i) zeros += ",0";
  const Rules rules = rules_with(concat("cards.hog_rider.spawns = { x = [", zeros, "], y = [", zeros,
                                        "] }\ncards.musketeer.spawns = { x = [", zeros, "], y = [", zeros, "] }"));
  Match match = hog_match(rules);
  match.run(400);
  EXPECT_EQ(match.tap(0, 0, {9, 9}), std::nullopt);
  match.run(1);
  EXPECT_EQ(match.tap(0, 1, {9, 9}), Refusal::crowded);
}

TEST(LadderPlacement, ARivalsDrillTakesItsTilesOnlyOnceItHasComeUp) {
  Battle battle(standard());
  const TileSet before = legal_tiles(battle, 0, card("Knight"));
  battle.play(1, card("Goblin Drill"), {9'000, 10'000});
  battle.run(2);
  EXPECT_EQ(legal_tiles(battle, 0, card("Knight")).bits, before.bits);
  battle.run(4 * ticks_per_second);
  EXPECT_LT(legal_tiles(battle, 0, card("Knight")).size(), before.size());
}

}  // namespace
}  // namespace palestra::clash::ladder
