#include "engine/truco/pairs/guard.hpp"

namespace palestra::truco::pairs {
namespace {

constexpr int top_flor = 38;

/// The tricks as one seat contests them alone. It plays first in each, and the rivals answer with any unseen card.
struct Contest {
  Team team;
  Team manos;
  Takers takers;
  int finished;
  int own_best;  ///< In the current trick.
  int rivals_best;
  bool seat_to_play;
  bool rivals_to_play;

  static Contest of(const Tricks& tricks, Seat seat) {
    const Team team = team_of(seat);
    return {team,
            team_of(tricks.mano()),
            tricks.takers(),
            tricks.current(),
            tricks.best_of(team),
            tricks.best_of(other(team)),
            tricks.to_play().contains(seat),
            !partners::without_team(tricks.to_play(), team).empty()};
  }

  bool is_won(MoveSet held, MoveSet unseen) const {
    if (const Team winner = hand_winner(takers, finished, manos); winner != nobody) return winner == team;
    if (!seat_to_play || held.empty()) return survives(own_best, held, unseen);
    for (const Move card : held) {
      if (survives(std::max(own_best, rank(card_of(card))), held.without({card}), unseen)) return true;
    }
    return false;
  }

  /// The rivals need one card a trick, so only as many of the strongest as there are tricks left can matter.
  bool survives(int best, MoveSet held, MoveSet unseen) const {
    if (!rivals_to_play) return after_trick(best, rivals_best).is_won(held, unseen);
    MoveSet untried = unseen;
    for (int trick = finished; trick < cards_each; ++trick) {
      const Move card = untried.highest();
      untried = untried.without({card});
      const Contest next = after_trick(best, std::max(rivals_best, rank(card_of(card))));
      if (!next.is_won(held, unseen.without({card}))) return false;
    }
    return true;
  }

  Contest after_trick(int own, int rivals) const {
    Contest next{team, manos, takers, finished + 1, 0, 0, true, true};
    const Team stronger = own > rivals ? team : other(team);
    next.takers[finished] = own == rivals ? nobody : stronger;
    return next;
  }
};

/// Whether the team wins however the other three play, so long as the partner does not decline a truco.
bool takes_hand(const View& view, const Tricks& tricks, MoveSet held) {
  if (tricks.winner() != nobody) return tricks.winner() == view.team();
  return Contest::of(tricks, view.seat).is_won(held, view.unseen());
}

/// The moves after which the hand is still certain to be won. A seat that folds leaves it to its partner.
MoveSet keeping_the_hand(const View& view) {
  if (!takes_hand(view, view.hand.tricks(), view.held())) return {};
  MoveSet moves;
  for (const Move move : view.legal()) {
    Tricks next = view.hand.tricks();
    bool keeps = move != Move::no_quiero || view.hand.side_bet().waiting();
    if (is_card(move)) {
      next.play(card_of(move));
      keeps = takes_hand(view, next, view.held().without({move}));
    } else if (move == Move::mazo) {
      next.fold();
      keeps = next.winner() == view.team();
    }
    if (keeps) moves = moves.with(move);
  }
  return moves;
}

/// The seat's own values, with the others' at their best for one team. Nobody has a flor that is not yet declared: that
/// could only add to the points of a move which ends nothing.
Values favouring(const View& view, Team team) {
  Values values;
  for (const Seat seat : everybody) {
    const bool favoured = team_of(seat) == team;
    values.envido[seat] = favoured ? top_envido : 0;
    if (view.hand.flores().contains(seat)) values.flor[seat] = favoured ? top_flor : pair_bonus;
  }
  values.envido[view.seat] = envido_value(view.dealt);
  if (view.hand.flores().contains(view.seat)) values.flor[view.seat] = flor_value(view.dealt);
  return values;
}

/// The moves that give the team the match at once, whatever the hidden cards.
MoveSet deciding_for(const View& view, Team team) {
  const bool side_bet_waiting = view.hand.side_bet().waiting();
  if (!side_bet_waiting && int{view.hand.truco().stake} + 1 < view.need(team)) return {};
  const Values worst = favouring(view, other(team));
  MoveSet moves;
  for (const Move move : view.legal()) {
    Hand next = view.hand;
    next.play(view.rules, worst, move);
    const SideBet& bet = next.side_bet();
    int points = next.winner() == team ? next.points() : 0;
    if (side_bet_waiting && bet.won_by(team)) points = bet.prize().value(view.rules, view.scores, team);
    if (points >= view.need(team)) moves = moves.with(move);
  }
  return moves;
}

}  // namespace

Guard::Guard(const View& view)
    : guard_(view.legal(), deciding_for(view, view.team()), deciding_for(view, view.rivals()), keeping_the_hand(view)),
      signs_unseen_(view.senas.signing && Seat{view.senas.gazes[view.partner()]} != view.seat) {}

}  // namespace palestra::truco::pairs
