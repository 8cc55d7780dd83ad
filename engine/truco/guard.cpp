#include "engine/truco/guard.hpp"

#include "engine/truco/unseen.hpp"

namespace palestra::truco {
namespace {

/// A hand goes only to a seat that wins or ties two tricks. This says whether it could, were every card that the
/// opponent has left as weak as the weakest of `rivals`.
bool may_take_hand(const Tricks& tricks, Seat seat, MoveSet held, MoveSet rivals) {
  const int trick = tricks.current();
  const int weakest = rivals.empty() ? 0 : rank(card_of(rivals.lowest()));
  const int led = tricks.rank_in(trick, other(seat));
  int not_lost = 0;
  for (int earlier = 0; earlier < trick; ++earlier) not_lost += int{tricks.taker(earlier) != other(seat)};
  for (const Move card : held) not_lost += int{rank(card_of(card)) >= weakest};
  if (led > 0) not_lost += int{rank(card_of(held.highest())) >= led};
  if (const int own = tricks.rank_in(trick, seat); own > 0) not_lost += int{own >= weakest};
  return not_lost >= 2;
}

Tricks with_card(Tricks tricks, Move card) {
  tricks.play(card_of(card));
  return tricks;
}

/// Whether the seat takes the hand by its best play, with the opponent's cards face up.
bool takes_open_hand(const Tricks& tricks, Seat seat, MoveSet held, MoveSet rivals) {
  if (tricks.winner() != nobody) return tricks.winner() == seat;
  if (tricks.turn() == seat) {
    for (const Move card : held) {
      if (takes_open_hand(with_card(tricks, card), seat, held.without({card}), rivals)) return true;
    }
    return false;
  }
  for (const Move card : rivals) {
    if (!takes_open_hand(with_card(tricks, card), seat, held, rivals.without({card}))) return false;
  }
  return true;
}

/// Likewise, whatever the opponent holds.
bool takes_hand(const Tricks& tricks, Seat seat, MoveSet held, const Unseen& unseen) {
  if (tricks.winner() != nobody) return tricks.winner() == seat;
  if (tricks.turn() == seat) {
    for (const Move card : held) {
      if (takes_hand(with_card(tricks, card), seat, held.without({card}), unseen)) return true;
    }
    return false;
  }
  // From the strongest, which nearly always settles it.
  for (MoveSet cards = unseen.candidates(); !cards.empty(); cards = cards.without({cards.highest()})) {
    const Unseen rest = unseen.with(card_of(cards.highest()));
    if (!rest.possible()) continue;
    if (!takes_hand(with_card(tricks, cards.highest()), seat, held, rest)) return false;
    if (tricks.current() == cards_each - 1) break;  // a weaker last card can do no better
  }
  return true;
}

constexpr Card card(int number, char suit) {
  return static_cast<Card>(
      std::ranges::find_if(deck, [&](const Face& one) { return one.number == number && one.suit == suit; }) -
      deck.begin());
}

// `Hand::play` asks the deal only who wins a showdown, and whether pie has a flor. These stand for the answers.
constexpr Cards strong_cards = {card(7, 'e'), card(6, 'e'), card(5, 'b')};
constexpr Cards weak_cards = {card(10, 'e'), card(11, 'b'), card(12, 'o')};
constexpr Cards flor_cards = {card(10, 'c'), card(11, 'c'), card(12, 'c')};

/// Works out what follows from each of one view's moves.
class Outcomes {
 public:
  explicit Outcomes(const View& view) : view_(view), unseen_(view) {}

  /// The moves after which the hand is still certain to be won.
  MoveSet keeping_the_hand() const {
    const Tricks& tricks = view_.hand.tricks();
    const MoveSet strongest = unseen_.strongest();
    if (!may_take_hand(tricks, view_.seat, view_.held(), strongest)) return {};
    // To lose to one possible hand settles it, and so does beating the top cards of all that are unseen.
    const MoveSet top = unseen_.relaxed().strongest();
    const auto is_won = [&](const Tricks& played, MoveSet held) {
      return takes_open_hand(played, view_.seat, held, strongest) &&
             (strongest == top || takes_open_hand(played, view_.seat, held, top) ||
              takes_hand(played, view_.seat, held, unseen_));
    };
    const MoveSet cards = view_.legal() & MoveSet::every_card();
    MoveSet moves;
    for (const Move card : cards) {
      if (is_won(with_card(tricks, card), view_.held().without({card}))) moves = moves.with(card);
    }
    if (cards.empty() ? !is_won(tricks, view_.held()) : moves.empty()) return {};
    moves = moves | view_.legal().without(cards.with(Move::mazo));
    if (!view_.hand.side_bet().waiting()) moves = moves.without({Move::no_quiero});
    return moves;
  }

  /// Of the legal moves, given those that keep the hand.
  MoveSet winning_the_match(MoveSet keeping) const {
    const Hand& hand = view_.hand;
    const SideBet& bet = hand.side_bet();
    const int on_tricks = keeping.empty() ? 0 : hand.truco().stake + 1;
    const int on_the_side = bet.waiting() ? std::max<int>(bet.if_accepted.points, accepted_prize(view_.seat)) : 0;
    if (on_tricks + on_the_side + (hand.envido_open() ? 1 : 0) < view_.need(view_.seat)) return {};

    const bool showdown = (bet.waiting() || hand.envido_open()) && surely_wins_showdown(view_.seat);
    const bool flor_may_come = view_.rules->flor && unseen_.flor_is_open();
    MoveSet moves;
    for (const Move move : view_.legal()) {
      const auto wins_against = [&](const Cards& others) {
        const Deal deal = deal_of(showdown ? strong_cards : weak_cards, others);
        return wins_match(after({hand, view_.scores}, deal, move), deal, keeping.contains(move));
      };
      if (wins_against(showdown ? weak_cards : strong_cards) && (!flor_may_come || wins_against(flor_cards))) {
        moves = moves.with(move);
      }
    }
    return moves;
  }

  MoveSet losing_the_match() const {
    const int need = view_.need(view_.opponent());
    if (!view_.hand.side_bet().waiting() && int{view_.hand.truco().stake} + 1 < need) return {};
    MoveSet moves;
    for (const Move move : view_.legal()) {
      const Position next = after({view_.hand, view_.scores}, deal_of(weak_cards, strong_cards), move);
      if (next.scores[view_.opponent()] < view_.rules->target) continue;
      if (move != Move::quiero || surely_wins_showdown(view_.opponent())) moves = moves.with(move);
    }
    return moves;
  }

 private:
  struct Position {
    Hand hand;
    Scores scores;
  };

  Deal deal_of(const Cards& own, const Cards& others) const {
    return view_.seat == 0 ? Deal{own, others} : Deal{others, own};
  }

  int accepted_prize(Seat winner) const {
    return view_.hand.side_bet().if_accepted.value(*view_.rules, view_.scores, winner);
  }

  bool surely_wins_showdown(Seat seat) const {
    const bool of_flores = view_.hand.side_bet().of_flores;
    // The least with which the opponent wins. A tie goes to mano.
    const int beating =
        (of_flores ? flor_value(view_.dealt) : envido_value(view_.dealt)) + (view_.seat == view_.hand.mano() ? 1 : 0);
    if (of_flores) {
      const auto [least, most] = unseen_.flor_range();
      return seat == view_.seat ? most < beating : least >= beating;
    }
    return !(seat == view_.seat ? unseen_.with_envido(beating, top_envido) : unseen_.with_envido(0, beating - 1))
                .possible();
  }

  Position after(Position position, const Deal& deal, Move move) const {
    auto& [hand, scores] = position;
    const bool was_scored = hand.side_bet().winner != nobody;
    hand.play(*view_.rules, deal, move);
    if (const SideBet& bet = hand.side_bet(); !was_scored && bet.winner != nobody) {
      scores[bet.winner] += bet.prize().value(*view_.rules, scores, bet.winner);
    }
    if (hand.winner() != nobody && std::ranges::max(scores) < view_.rules->target)
      scores[hand.winner()] += hand.points();
    return position;
  }

  /// Searches the calls until the side bet is closed. Meanwhile a card only passes the turn, so any one will do.
  bool wins_match(const Position& position, const Deal& deal, bool hand_is_won) const {
    const auto& [hand, scores] = position;
    const int need = view_.rules->target - scores[view_.seat];
    if (need <= 0) return true;
    if (scores[view_.opponent()] >= view_.rules->target || hand.winner() != nobody) return false;
    if (!hand.envido_open() && !hand.side_bet().waiting()) {
      const bool raised = hand.truco().waiting && !hand.truco().called_by(view_.seat);
      return hand_is_won && int{hand.truco().stake} + (raised ? 1 : 0) >= need;
    }
    const bool own_turn = hand.due() == view_.seat;
    const MoveSet legal = hand.legal(deal[hand.due()]);
    const MoveSet cards = legal & MoveSet::every_card();
    for (const Move move : cards.empty() ? legal : legal.without(cards).with(cards.lowest())) {
      if (wins_match(after(position, deal, move), deal, hand_is_won) == own_turn) return own_turn;
    }
    return !own_turn;
  }

  const View& view_;
  Unseen unseen_;
};

Guard guard_of(const View& view) {
  const Outcomes outcomes(view);
  const MoveSet keeping = outcomes.keeping_the_hand();
  return {view.legal(), outcomes.winning_the_match(keeping), outcomes.losing_the_match(), keeping};
}

}  // namespace

Guard::Guard(const View& view) : Guard(guard_of(view)) {}

Guard::Guard(MoveSet legal, MoveSet winning, MoveSet losing, MoveSet keeping) : left_(legal) {
  keep_only(winning);
  keep_only(left_.without(losing));
  keep_only(keeping);
}

/// Unless that would leave none.
void Guard::keep_only(MoveSet moves) {
  if ((left_ & moves).empty()) return;
  struck_ = struck_ | left_.without(moves);
  left_ = left_ & moves;
}

Move Guard::modest() const {
  const MoveSet quiet = left_ & (MoveSet::every_card() | answers);
  return (quiet.empty() ? left_ : quiet).lowest();
}

}  // namespace palestra::truco
