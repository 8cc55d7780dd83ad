#include "engine/truco/hand.hpp"

namespace palestra::truco {

Hand::Hand(const Rules& rules, const Deal& deal, Seat mano) : tricks_(mano) {
  if (rules.flor && is_flor(deal[mano])) {
    if (is_flor(deal[pie()])) {
      flores_ = {true, true};
      side_bet_ = SideBet::two_flores(mano);
    } else {
      declare_lone_flor(mano);
    }
  }
  pass_turn(rules);
}

void Hand::play(const Rules& rules, const Deal& deal, Move move) {
  const Seat seat = due_;
  moves_[move_count_++] = {move, static_cast<std::uint8_t>(seat)};

  // Whatever mano opens with, it is then pie's moment to declare. A flor cancels an envido call and the fold's bonus.
  const bool pie_declares = rules.flor && !flores_[pie()] && is_flor(deal[pie()]);
  if (pie_declares) declare_lone_flor(pie());

  if (is_card(move)) {
    play_card(card_of(move));
  } else if (move == Move::quiero) {
    accept(deal);
  } else if (move == Move::no_quiero) {
    decline();
  } else if (move == Move::mazo) {
    finish(other(seat), truco_.stake + (rules.fold_bonus && envido_open() ? 1 : 0));
  } else if (truco_calls.contains(move)) {
    truco_.raise(seat);
  } else if (!pie_declares) {
    side_bet_.raise(seat, move);
  }
  if (winner_ == nobody) pass_turn(rules);
}

void Hand::play_card(Card card) {
  on_table_ = on_table_.with(playing(card));
  tricks_.play(card);
  if (const Seat winner = tricks_.winner(); winner != nobody) finish(winner, truco_.stake);
}

void Hand::accept(const Deal& deal) {
  if (side_bet_.waiting()) {
    show_down(deal);
  } else {
    truco_.accept();
  }
}

void Hand::decline() {
  if (side_bet_.waiting()) {
    side_bet_.state = SideBet::State::declined;
    side_bet_.winner = side_bet_.caller;
  } else {
    finish(truco_.caller, truco_.stake);
  }
}

/// A tie goes to mano, who announces an envido first. Pie announces only a better one.
void Hand::show_down(const Deal& deal) {
  const auto value = [&](Seat seat) { return side_bet_.of_flores ? flor_value(deal[seat]) : envido_value(deal[seat]); };
  const std::array<int, 2> values = {value(0), value(1)};
  side_bet_.state = SideBet::State::accepted;
  side_bet_.winner = values[pie()] > values[mano()] ? pie() : mano();
  if (side_bet_.of_flores) return;
  announced_[mano()] = values[mano()];
  announced_[side_bet_.winner] = values[side_bet_.winner];
}

void Hand::declare_lone_flor(Seat holder) {
  flores_[holder] = true;
  side_bet_ = SideBet::lone_flor(holder);
}

void Hand::finish(Seat winner, int points) {
  winner_ = winner;
  points_ = points;
  due_ = nobody;
  open_ = {};
}

/// A side bet is settled before a truco, and a truco before the next card.
void Hand::pass_turn(const Rules& rules) {
  if (side_bet_.waiting()) {
    due_ = other(side_bet_.caller);
    open_ = answers | side_bet_.raises();
    return;
  }
  due_ = truco_.waiting ? other(truco_.caller) : tricks_.turn();
  open_ = truco_.waiting ? answers : MoveSet::every_card().without(on_table_).with(Move::mazo);
  open_ = open_ | truco_.raises(due_);
  const bool may_open_envido = rules.envido_first == EnvidoFirst::any || tricks_.played(due_).empty();
  if (envido_open() && may_open_envido) open_ = open_ | envido_calls;
}

}  // namespace palestra::truco
