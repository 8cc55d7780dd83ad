#include "core/text.hpp"
#include "tests/engine/mus/position.hpp"

namespace palestra::test {
namespace {

using namespace mus;

std::string struck_in(const Deal& deal) {
  const Mus game = deal.game();
  const Seat seat = game.due().first();
  const View view = game.view(seat);
  const Guard guard(view);
  std::vector<std::string> struck;
  for (const std::string& name : split("mus, corto, paso, quiero, no_quiero, envido 2, ordago", ',')) {
    if (!game.refusal(seat, move_named(name)) && guard.strikes(move_named(name))) struck.push_back(name);
  }
  EXPECT_TRUE(guard.empty() || (!game.refusal(seat, guard.modest()) && !guard.strikes(guard.modest())));
  return join(struck);
}

const std::array<std::string, seats> four_kings = {"12o 12e 3o 3e", "1c 2o 4o 5o", "10o 7o 6o 5b", "11e 10e 6e 4e"};

TEST(MusGuard, AcceptsAnOrdagoThatCannotBeLost) {
  EXPECT_EQ(struck_in({four_kings, "0:corto, 0:paso, 1:ordago, 2:no_quiero"}), "no_quiero");
  EXPECT_EQ(struck_in({.moves = "0:corto, 0:paso, 1:ordago, 2:no_quiero"}), "");
}

TEST(MusGuard, NeverPaysTheLastTantoForRefusing) {
  EXPECT_EQ(struck_in({.moves = "0:corto, 0:envido 2, 1:no_quiero", .scores = {39, 20}}), "no_quiero");
  EXPECT_EQ(struck_in({.moves = "0:corto, 0:envido 2", .scores = {39, 20}}), "") << "the partner has yet to answer";
  EXPECT_EQ(struck_in({.moves = "0:corto, 0:envido 2, 1:no_quiero", .scores = {38, 20}}), "");
}

TEST(MusGuard, CutsAndThenStakesTheGameOnCardsThatWinIt) {
  EXPECT_EQ(struck_in({four_kings, "", {39, 39}}), "mus");
  EXPECT_EQ(struck_in({four_kings, "", {20, 39}}), "");
}

TEST(MusGuard, LooksAheadToTheCount) {
  const std::array<std::string, seats> juegos = {"12o 12e 11o 2o", "12c 11c 10c 4c", "4o 5o 6o 7o", "1e 4e 5e 6e"};
  const std::string to_juego = "0:corto," + all_pass + all_pass;
  // Seat 0 has the only pares, which the count pays before juego.
  EXPECT_EQ(struck_in({juegos, to_juego + "0:ordago", {38, 10}}), "no_quiero");
  EXPECT_EQ(struck_in({juegos, to_juego + "0:ordago", {30, 10}}), "");
  const std::array<std::string, seats> weaker = {"12o 12e 11o 4b", juegos[1], juegos[2], juegos[3]};
  EXPECT_EQ(struck_in({weaker, to_juego + "0:paso, 1:ordago", {39, 10}}), "quiero");
  EXPECT_EQ(struck_in({weaker, to_juego + "0:paso", {39, 10}}), "paso");
}

TEST(MusGuard, SignsOnlyWhileThePartnerLooks) {
  const auto strikes_a_sign = [](const std::string& gazes) {
    const View view = Deal{.moves = "0:corto, 3:mira mesa," + gazes, .house = {.senas = true}}.view();
    const Guard guard(view);
    EXPECT_FALSE(guard.strikes({Act::sin_sena}));
    EXPECT_TRUE(guard.empty() || guard.modest().act == Act::sin_sena);
    return guard.strikes(Move::sena(Sign::treinta_y_una));
  };
  EXPECT_FALSE(strikes_a_sign("1:mira mesa, 2:mira 0"));
  EXPECT_FALSE(strikes_a_sign("1:mira 0, 2:mira 0"));
  EXPECT_TRUE(strikes_a_sign("1:mira 0, 2:mira mesa"));
  EXPECT_TRUE(strikes_a_sign("1:mira mesa, 2:mira 1"));
}

Move calm_move(const View& view, Random& random) {
  for (;;) {
    const Move move = Mus::random_move(view, random);
    if (!is_bet(move.act) || random.chance(0.05)) return move;
  }
}

/// The seat follows the guard, its partner neither bets nor accepts, and the rivals do anything.
bool wins_within_the_hand(Mus game, Seat seat, Random& random) {
  for (const int hand = game.hands_finished(); game.hands_finished() == hand;) {
    const View now = game.view(game.due().first());
    const Move move = Mus::random_move(now, random);
    const bool meddles = now.seat == partner_of(seat) && (is_bet(move.act) || move.act == Act::quiero);
    if (!meddles && (now.seat != seat || !Guard(now).strikes(move))) game.play(now.seat, move);
  }
  return game.winner() == team_of(seat);
}

bool under_many_deals(Mus game, Seat seat, Random& random, const auto& holds) {
  for (int trial = 0; trial < 20; ++trial) {
    game.resample_hidden(seat, random);
    if (!holds(game)) return false;
  }
  return true;
}

TEST(MusGuard, StrikesAMoveOnlyIfItLosesAtOnceOrFollowingTheGuardWins) {
  Random random(1);
  int wins = 0;
  int losses = 0;
  for (int match = 0; match < 1500; ++match) {
    const Json start = {{"scores", {33 + random.below(7), 33 + random.below(7)}}};
    for (Mus game({.house = {.senas = match % 2 == 0}}, match, start); !game.winner();) {
      const Seat seat = game.due().first();
      const View view = game.view(seat);
      const Move move = calm_move(view, random);
      const auto loses = [&](Mus dealt) {
        dealt.play(seat, move);
        return dealt.winner() == other(view.team());
      };
      const auto is_won = [&](const Mus& dealt) { return wins_within_the_hand(dealt, seat, random); };
      if (move.act != Act::sena && Guard(view).strikes(move)) {
        const bool lost = under_many_deals(game, seat, random, loses);
        ASSERT_TRUE(lost || under_many_deals(game, seat, random, is_won)) << name_of(move) << Mus::write_view(view);
        ++(lost ? losses : wins);
      }
      game.play(seat, move);
    }
  }
  EXPECT_GT(wins, 20);
  EXPECT_GT(losses, 20);
}

}  // namespace
}  // namespace palestra::test
