#include "engine/truco/pairs/hand.hpp"

#include "core/text.hpp"

namespace palestra::truco::pairs {

Values Values::of(const Rules& rules, const Deal& deal) {
  Values values;
  for (const Seat seat : everybody) {
    values.envido[seat] = envido_value(deal[seat]);
    if (rules.flor && is_flor(deal[seat])) values.flor[seat] = flor_value(deal[seat]);
  }
  return values;
}

Hand::Hand(const Rules& rules, const Values& values, Seat mano)
    : tricks_(mano), flor_told_(rules.flor ? SeatSet() : everybody) {
  pass_turn(rules, values);
}

std::optional<int> Hand::announced_envido(Seat seat) const {
  for (const Announcement& said : announcements()) {
    if (Seat{said.seat} == seat && said.beats) return said.envido;
  }
  return std::nullopt;
}

std::optional<std::string> Hand::refusal(Seat seat, MoveSet dealt, Move move) const {
  if (due_ == no_seat) return "the hand is over";
  if (due() != seat) return concat("it is seat ", due(), "'s turn");
  if (legal(dealt).contains(move)) return std::nullopt;
  return why_illegal(side_bet_, truco_, tricks_.current(), seat, dealt, legal(dealt), move);
}

void Hand::play(const Rules& rules, const Values& values, Move move) {
  const Seat seat = due_;
  const Call call = call_by(seat);
  moves_[move_count_++] = {move, static_cast<std::uint8_t>(seat)};

  // A call or a fold could end the hand or the envido before a holder's turn came, so every flor is declared first.
  const bool declaring = !is_card(move) && flor_told_ != everybody;
  if (declaring) declare_flores(values);

  if (is_card(move)) {
    on_table_ = on_table_.with(move);
    tricks_.play(card_of(move));
  } else if (move == Move::mazo) {
    tricks_.fold();
  } else if (move == Move::no_quiero) {
    decline();
  } else if (move == Move::quiero && !side_bet_.waiting()) {
    truco_.accept();
  } else if (move == Move::quiero) {
    side_bet_.of_flores ? compare_flores(values) : announce_envidos(values);
  } else if (truco_calls.contains(move)) {
    truco_call_ = call;
    truco_.raise(team_of(seat));
  } else if (!declaring || flores_.empty()) {  // a flor cancels the envido
    side_call_ = call;
    side_bet_.raise(team_of(seat), move);
  }

  // Only a fold can decide the hand while envido is open.
  if (const Team winner = tricks_.winner(); winner != nobody) {
    finish(winner, truco_.stake + (rules.fold_bonus && envido_open() ? 1 : 0));
  }
  if (winner_ == nobody) pass_turn(rules, values);
}

/// A call made in answer goes back to the caller, and any other to the next rival still in the hand.
Hand::Call Hand::call_by(Seat seat) const {
  const Seat next_rival = tricks_.in_hand().contains(after(seat)) ? after(seat) : after(seat, 3);
  return {static_cast<std::uint8_t>(seat), static_cast<std::uint8_t>(call_waiting() ? caller() : next_rival)};
}

void Hand::decline() {
  if (!side_bet_.waiting()) return finish(truco_.caller, truco_.stake);
  side_bet_.state = SideBet::State::declined;
  side_bet_.winner = side_bet_.caller;
  if (side_bet_.of_flores) showing_ = SeatSet::only(side_call_.caller);
}

/// The word is always with the first seat from the mano that has not spoken, and whose team does not hold the best.
void Hand::announce_envidos(const Values& values) {
  Seat best = first_from(mano(), tricks_.in_hand());
  SeatSet unspoken = tricks_.in_hand();
  for (Seat seat = best; seat != no_seat; seat = first_from(mano(), partners::without_team(unspoken, team_of(best)))) {
    unspoken = unspoken.without(seat);
    const int to_beat = values.envido[best];
    if (beats(seat, values.envido[seat], best, to_beat)) best = seat;
    const int most = beats(seat, to_beat, best, to_beat) ? to_beat - 1 : to_beat;
    announcements_[announcement_count_++] = {static_cast<std::uint8_t>(seat), seat == best,
                                             static_cast<std::uint8_t>(seat == best ? values.envido[seat] : most)};
  }
  side_bet_.state = SideBet::State::accepted;
  side_bet_.winner = team_of(best);
  showing_ = SeatSet::only(best);
}

void Hand::compare_flores(const Values& values) {
  const auto [one, other] = best_flores_;
  const Seat best = beats(one, values.flor[one], other, values.flor[other]) ? one : other;
  side_bet_.state = SideBet::State::accepted;
  side_bet_.winner = team_of(best);
  showing_ = SeatSet::only(best);
}

/// All at once, since what one is worth depends on the others.
void Hand::declare_flores(const Values& values) {
  flor_told_ = everybody;
  std::array<std::uint8_t, teams> best = {no_seat, no_seat};
  int count = 0;
  for (const Seat seat : everybody) {
    if (values.flor[seat] == 0) continue;
    flores_ = flores_.with(seat);
    ++count;
    std::uint8_t& holder = best[team_of(seat)];
    if (holder == no_seat || beats(seat, values.flor[seat], holder, values.flor[holder])) holder = seat;
  }
  if (count == 0) return;
  if (best[0] == no_seat || best[1] == no_seat) {
    side_bet_ = SideBet::lone_flor(team_of(flores_.first()));
    side_bet_.if_declined.points *= count;
    showing_ = flores_;
    return;
  }
  const Team first = position_of(best[0], mano()) < position_of(best[1], mano()) ? 0 : 1;
  best_flores_ = best;
  side_bet_ = SideBet::two_flores(first);
  side_call_ = {best[first], best[other(first)]};
}

void Hand::finish(Team winner, int points) {
  winner_ = winner;
  points_ = points;
  due_ = no_seat;
  open_ = {};
}

/// A side bet is settled before a truco, and a truco before the next card.
void Hand::pass_turn(const Rules& rules, const Values& values) {
  if (const Seat next = tricks_.turn(); !flor_is_told(next)) {
    flor_told_ = flor_told_.with(next);
    if (values.flor[next] != 0) declare_flores(values);
  }
  if (side_bet_.waiting()) {
    due_ = side_call_.answerer;
    open_ = answers | side_bet_.raises();
    return;
  }
  due_ = truco_.waiting ? truco_call_.answerer : tricks_.turn();
  open_ = truco_.waiting ? answers : MoveSet::every_card().without(on_table_).with(Move::mazo);
  open_ = open_ | truco_.raises(team_of(due_));
  if (envido_open() && may_open_envido(rules)) open_ = open_ | envido_calls;
}

bool Hand::may_open_envido(const Rules& rules) const {
  if (truco_.waiting) return rules.envido_first == EnvidoFirst::any || tricks_.played(due_).empty();
  const bool is_pie = position_of(due_, mano()) >= seats - teams;
  return is_pie || rules.envido_by == EnvidoBy::any;
}

}  // namespace palestra::truco::pairs
