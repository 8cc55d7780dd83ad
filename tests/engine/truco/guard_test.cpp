#include "core/text.hpp"
#include "engine/truco/unseen.hpp"
#include "tests/engine/truco/position.hpp"

namespace palestra::test {
namespace {

using namespace truco;

std::string struck_in(const Position& position, std::string_view toml = "") {
  const Rules rules = rules_of<Truco>(toml);
  const Truco game = position.under(rules);
  const View view = game.view(game.due().first());
  const Guard guard(view);
  std::vector<std::string> struck;
  for (const Move move : view.legal()) {
    if (guard.strikes(move)) struck.push_back(name_of(move));
  }
  EXPECT_EQ(guard.empty(), struck.empty());
  EXPECT_TRUE(view.legal().contains(guard.modest()) && !guard.strikes(guard.modest()));
  return join(struck, " ");
}

TEST(TrucoGuard, StrikesWhatLosesTheMatchAtOnce) {
  EXPECT_EQ(struck_in({.moves = "0:envido", .scores = {14, 0}}), "no_quiero");
  EXPECT_EQ(struck_in({.moves = "0:envido", .scores = {13, 0}}), "");
  EXPECT_EQ(struck_in({.moves = "0:3c 1:truco 0:retruco", .scores = {13, 2}}), "no_quiero");
  EXPECT_EQ(struck_in({.scores = {2, 13}}), "mazo");
  EXPECT_EQ(struck_in({.scores = {2, 13}}, "fold_bonus = false"), "");
  EXPECT_EQ(struck_in({"11o 12c 4c", "5b 2e 7c", "0:11o 1:5b 0:12c", {14, 3}}), "7c mazo");
}

TEST(TrucoGuard, StrikesAnEnvidoThatTheCardLedAlreadyBeats) {
  EXPECT_EQ(struck_in({"6b 4c 5e", "3e 2o 1c", "0:6b 1:envido 0:falta_envido", {12, 8}}), "quiero");
  EXPECT_EQ(struck_in({"2b 4c 5e", "3e 2o 1c", "0:2b 1:envido 0:falta_envido", {12, 8}}), "");
}

TEST(TrucoGuard, KeepsOnlyWhatWinsTheMatch) {
  EXPECT_EQ(struck_in({"7b 6b 4o", "5e 4e 12c", "", {14, 3}}), "4o 6b 7b truco mazo");
  EXPECT_EQ(struck_in({"7b 6b 4o", "5e 4e 12c", "", {14, 3}}, "flor = true"), "") << "a flor would cancel the envido";
  EXPECT_EQ(struck_in({"12b 1e 6o", "12c 4e 5o", "0:12b 1:12c", {14, 10}}), "6o mazo");
}

TEST(TrucoGuard, KeepsAHandThatIsWonAtAnyScore) {
  EXPECT_EQ(struck_in({"3c 1e 4b", "5o 6c 7b", "0:3c 1:5o 0:4b 1:truco"}), "no_quiero");
  EXPECT_EQ(struck_in({"3c 1b 4b", "5o 6c 7b", "0:3c 1:5o 0:4b 1:truco"}), "") << "1e is still out";
}

TEST(TrucoGuard, UsesWhatTheEnvidoGaveAway) {
  // With 33 and the five of another suit, pie holds a seven and a six.
  EXPECT_EQ(struck_in({"3c 1b 4b", "5o 6c 7c", "0:envido 1:quiero 0:3c 1:5o 0:4b 1:truco"}), "no_quiero");
}

/// A hand in progress with its deal, which `Truco` would not give away.
struct Dealt {
  Rules rules;
  Deal deal;
  Hand hand;
  Scores scores;

  View view() const { return {&rules, hand.due(), scores, deal[hand.due()], hand}; }

  /// Nothing if the move has ended neither the match nor the hand; else who has won the match, or `nobody`.
  std::optional<Seat> play(Move move) {
    const bool was_scored = hand.side_bet().winner != nobody;
    hand.play(rules, deal, move);
    const SideBet& bet = hand.side_bet();
    if (!was_scored && bet.winner != nobody) {
      scores[bet.winner] += bet.prize().value(rules, scores, bet.winner);
      if (scores[bet.winner] >= rules.target) return bet.winner;
    }
    if (hand.winner() == nobody) return std::nullopt;
    return scores[hand.winner()] + hand.points() >= rules.target ? hand.winner() : nobody;
  }

  /// The same, with each hand that the seat's opponent could have been dealt.
  std::vector<Dealt> every_deal() const {
    static const std::vector<Cards> hands = every_hand();
    const Seat seat = hand.due();
    std::vector<Dealt> all;
    for (const Cards& cards : hands) {
      if (!(MoveSet::of(cards) & MoveSet::of(deal[seat])).empty()) continue;
      Dealt other_deal = *this;
      other_deal.deal[other(seat)] = cards;
      Hand again(rules, other_deal.deal, hand.mano());
      const bool fits = std::ranges::all_of(hand.moves(), [&](Said said) {
        if (again.due() != said.seat || !again.legal(other_deal.deal[said.seat]).contains(said.move)) return false;
        again.play(rules, other_deal.deal, said.move);
        return true;
      });
      if (fits && again == hand) all.push_back(other_deal);
    }
    return all;
  }
};

/// From random play near the end of a match, with few folds and refusals.
std::vector<Dealt> late_positions(std::size_t count) {
  std::vector<Dealt> positions;
  for (Random random(1); positions.size() < count;) {
    const Rules rules{.flor = random.chance(0.3)};
    const Truco game(rules, random.next());
    const Deal deal = {game.view(0).dealt, game.view(1).dealt};
    Dealt dealt{rules, deal, Hand(rules, deal, 0), {11 + random.below(4), 11 + random.below(4)}};
    for (bool going = true; going;) {
      positions.push_back(dealt);
      const MoveSet legal = dealt.view().legal();
      const MoveSet calm = legal & MoveSet::every_card().with(Move::quiero);
      going = !dealt.play((random.chance(0.7) ? calm : legal).draw(random));
    }
  }
  return positions;
}

TEST(TrucoGuard, KnowsExactlyWhichHandsTheOpponentMayHold) {
  for (const Dealt& position : late_positions(60)) {
    const View view = position.view();
    std::array<bool, top_envido + 1> held{};
    for (const Dealt& dealt : position.every_deal()) held[envido_value(dealt.deal[view.opponent()])] = true;
    for (int envido = 0; envido <= top_envido; ++envido) {
      ASSERT_EQ(Unseen(view).with_envido(envido, envido).possible(), held[envido]) << envido;
    }
  }
}

/// Tries every card that the seat has not seen, at each of the opponent's turns.
bool always_takes_hand(const Tricks& tricks, Seat seat, MoveSet held, MoveSet unseen) {
  if (tricks.winner() != nobody) return tricks.winner() == seat;
  const bool own_turn = tricks.turn() == seat;
  for (const Move card : own_turn ? held : unseen) {
    Tricks next = tricks;
    next.play(card_of(card));
    if (always_takes_hand(next, seat, held.without({card}), unseen.without({card})) == own_turn) return own_turn;
  }
  return !own_turn;
}

TEST(TrucoGuard, StrikesAFoldJustWhenNoUnseenCardsCouldTakeTheHand) {
  const Rules rules;
  Random random(3);
  int won = 0;
  for (int deal = 0; deal < 3000; ++deal) {
    for (Truco game(rules, random.next()); game.deal_number() == 1;) {
      const View view = game.view(game.due().first());
      MoveSet unseen = MoveSet::every_card().without(MoveSet::of(view.dealt));
      for (const Card card : view.hand.tricks().played(view.opponent())) unseen = unseen.without({playing(card)});
      const bool is_won = always_takes_hand(view.hand.tricks(), view.seat, view.held(), unseen);
      ASSERT_EQ(Guard(view).strikes(Move::mazo), is_won) << Truco::write_view(view);
      won += is_won ? 1 : 0;
      game.play(view.seat, view.held().draw(random));
    }
  }
  EXPECT_GT(won, 1000);
}

/// Whether a seat that follows the guard always wins the match, or else never loses the hand, against random play.
bool guard_keeps_its_promise(const std::vector<Dealt>& deals, Seat seat, Random& random) {
  bool always_won = true;
  bool lost_a_hand = false;
  for (int trial = 0; trial < 200; ++trial) {
    Dealt dealt = deals[random.below(static_cast<int>(deals.size()))];
    std::optional<Seat> end;
    while (!end) {
      const View now = dealt.view();
      const Move move = now.legal().draw(random);
      if (now.seat != seat || !Guard(now).strikes(move)) end = dealt.play(move);
    }
    always_won = always_won && end == seat;
    lost_a_hand = lost_a_hand || dealt.hand.winner() == other(seat);
  }
  return always_won || !lost_a_hand;
}

/// Either the guard strikes just the moves that lose at once under every deal, or else following it always wins.
TEST(TrucoGuard, AgreesWithASearchOfEveryDeal) {
  Random random(2);
  int promises = 0;
  int losses = 0;
  for (const Dealt& position : late_positions(600)) {
    const View view = position.view();
    const std::vector<Dealt> deals = position.every_deal();
    MoveSet losing;
    MoveSet struck;
    for (const Move move : view.legal()) {
      const auto loses = [&](Dealt dealt) { return dealt.play(move) == view.opponent(); };
      if (std::ranges::all_of(deals, loses)) losing = losing.with(move);
      if (Guard(view).strikes(move)) struck = struck.with(move);
    }
    if (losing == view.legal()) losing = {};
    ASSERT_TRUE(losing.without(struck).empty()) << Truco::write_view(view);
    ASSERT_TRUE(struck == losing || guard_keeps_its_promise(deals, view.seat, random)) << Truco::write_view(view);
    losses += losing.empty() ? 0 : 1;
    promises += struck == losing ? 0 : 1;
  }
  EXPECT_GT(promises, 20);
  EXPECT_GT(losses, 100);
}

}  // namespace
}  // namespace palestra::test
