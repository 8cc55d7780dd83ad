#include "tests/engine/truco/pairs/position.hpp"

namespace palestra::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using truco::Move;
using truco::MoveSet;

std::vector<std::string> struck(const PairsPosition& position) {
  const Pairs::View view = position.view();
  std::vector<std::string> names;
  for (const Move move : view.legal()) {
    if (Pairs::guard(view).strikes(move)) names.push_back(name_of(move));
  }
  return names;
}

TEST(PairsGuard, LeavesAnOpenPositionAlone) {
  EXPECT_THAT(struck({}), IsEmpty());
  EXPECT_THAT(struck({.moves = "0:truco"}), IsEmpty());
  EXPECT_THAT(struck({.rules = "senas = true", .scores = {14, 14}}), IsEmpty());
}

TEST(PairsGuard, StrikesDecliningWhenThatLosesTheMatch) {
  EXPECT_THAT(struck({.moves = "0:truco", .scores = {14, 3}}), ElementsAre("no_quiero"));
  EXPECT_THAT(struck({.moves = "0:3c, 1:4e, 2:envido", .scores = {14, 14}}), ElementsAre("no_quiero"));
}

TEST(PairsGuard, StrikesAFoldOnlyIfThePartnerIsOutAndItLosesTheMatch) {
  EXPECT_THAT(struck({.moves = "0:3c, 1:4e", .scores = {0, 14}}), IsEmpty());
  EXPECT_THAT(struck({.moves = "0:mazo, 1:4e", .scores = {0, 13}}), ElementsAre("mazo"));
}

TEST(PairsGuard, KeepsOnlyAnEnvidoThatCannotLoseAndWinsTheMatch) {
  const std::string to_the_mano = "0:3c, 1:4e, 2:10c, 3:envido";
  EXPECT_THAT(struck({.moves = to_the_mano, .scores = {13, 0}}),
              UnorderedElementsAre("no_quiero", "envido", "real_envido", "falta_envido"));
  EXPECT_THAT(struck({.moves = to_the_mano, .scores = {12, 0}}), IsEmpty());
}

TEST(PairsGuard, StrikesGivingUpAHandThatThePartnersCardHasWon) {
  // Team 0 took the first trick, and seat 0 leads the 1e to the second.
  const PairsPosition position{.hands = {"1e 3c 4o", "5e 4e 12b", "5c 6b 10c", "1b 4b 6c"},
                               .moves = "0:3c, 1:4e, 2:10c, 3:6c, 0:1e, 1:truco"};
  EXPECT_THAT(struck(position), ElementsAre("no_quiero"));
}

TEST(PairsGuard, StrikesASignThatThePartnerWouldNotSee) {
  const auto guard = [](const std::string& gaze) {
    return Pairs::guard(PairsPosition{.moves = gaze, .rules = "senas = true"}.view());
  };
  EXPECT_TRUE(guard("2:mira 0").empty());
  EXPECT_TRUE(guard("2:mira 1").strikes(Pairs::parse_move("sena 7o")));
  EXPECT_FALSE(guard("2:mira 1").strikes(Pairs::parse_move("sin_sena")));
  EXPECT_EQ(spelling_of(guard("2:mira 1").modest()), "sin_sena");
}

/// Whether the seat's team takes the hand by its best cards, with every other seat's choice against it.
bool wins_alone(const truco::pairs::Tricks& tricks, Seat seat, std::array<MoveSet, 4> held) {
  if (tricks.winner() != truco::nobody) return tricks.winner() == team_of(seat);
  const Seat turn = tricks.turn();
  const MoveSet cards = held[turn];
  for (const Move card : cards) {
    truco::pairs::Tricks next = tricks;
    next.play(card_of(card));
    held[turn] = cards.without({card});
    if (wins_alone(next, seat, held) == (turn == seat)) return turn == seat;
  }
  return turn != seat;
}

TEST(PairsGuard, StrikesDecliningATrucoFarFromTheTargetOnlyIfTheRealCardsWin) {
  const auto rules = rules_of<Pairs>("target = 40");
  int certain = 0;
  for (int seed = 0; seed < 20'000; ++seed) {
    Pairs game(rules, seed);
    Random random(seed);
    for (int cards = random.below(11); cards > 0 && game.deal_number() == 1; --cards) {
      game.play(game.due().first(), game.view(game.due().first()).held().draw(random));
    }
    game.play(game.due().first(), Move::truco);
    const Pairs::View view = game.view(game.due().first());
    if (!Pairs::guard(view).strikes(Move::no_quiero)) continue;
    ++certain;
    const std::array held = {game.view(0).held(), game.view(1).held(), game.view(2).held(), game.view(3).held()};
    ASSERT_TRUE(wins_alone(view.hand.tricks(), view.seat, held)) << Pairs::write_view(view);
  }
  EXPECT_GT(certain, 100);
}

}  // namespace
}  // namespace palestra::test
