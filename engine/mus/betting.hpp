#pragma once

#include "engine/mus/moves.hpp"
#include "engine/mus/rules.hpp"

namespace palestra::mus {

/// The betting in one lance.
struct Betting {
  enum class State : std::uint8_t {
    unplayed,     ///< Not reached, or nobody takes part.
    uncontested,  ///< Only one team takes part.
    opening,
    answering,
    en_paso,
    accepted,
    refused,
  };

  State state = State::unplayed;
  SeatSet players;
  SeatSet to_ask;  ///< Those yet to open, or to answer the standing bet.
  SeatSet passed;
  SeatSet refused;  ///< At any point of the lance.
  std::uint8_t speaker = nobody;
  std::uint8_t bettor = nobody;  ///< Of the last bet.
  std::uint8_t taker = nobody;   ///< Who said quiero.
  std::uint8_t stake = 0;        ///< An órdago leaves it as it was.
  std::uint8_t forfeit = 0;      ///< What refusing the last bet pays at once.
  bool ordago = false;
  std::array<std::uint8_t, seats> bets{};  ///< How many each seat has made, raises and órdagos included.

  /// Of a lance that is still unplayed.
  constexpr void begin(SeatSet taking_part, Seat mano) {
    if (taking_part.empty()) return;
    players = taking_part;
    state = State::uncontested;
    if (without_team(players, 0).empty() || without_team(players, 1).empty()) return;
    state = State::opening;
    to_ask = players;
    speaker = first_from(mano, players);
  }

  constexpr bool open() const { return state == State::opening || state == State::answering; }
  constexpr bool contested() const { return state >= State::opening; }
  constexpr bool facing_bet() const { return state == State::answering; }
  constexpr bool may_add(int tantos) const { return !ordago && tantos >= least_bet && tantos <= top_stake - stake; }

  constexpr bool allows(Act act, int amount) const {
    switch (act) {
      case Act::paso: return !facing_bet();
      case Act::quiero:
      case Act::no_quiero: return facing_bet();
      case Act::envido: return may_add(amount);
      case Act::ordago: return !ordago;
      default: return false;
    }
  }

  /// The speaker says something that `allows` allows.
  constexpr void play(Act act, int amount, Lance lance, Seat mano, const HouseRules& house) {
    if (is_bet(act)) {
      bet(act, amount, house.deje && lance >= Lance::pares);
      speaker = first_from(house.answer_order == AnswerOrder::from_mano ? mano : bettor, to_ask);
    } else if (act == Act::quiero) {
      state = State::accepted;
      taker = std::exchange(speaker, nobody);
      to_ask = {};
    } else {
      decline();
    }
  }

 private:
  constexpr void bet(Act act, int amount, bool deje) {
    state = State::answering;
    forfeit = stake == 0 ? 1 : stake + static_cast<int>(deje);
    stake += amount;
    ordago = act == Act::ordago;
    bettor = speaker;
    ++bets[bettor];
    to_ask = without_team(players, team_of(bettor));
  }

  constexpr void decline() {
    SeatSet& declined = facing_bet() ? refused : passed;
    declined = declined.with(speaker);
    to_ask = to_ask.without(speaker);
    speaker = first_from(speaker, to_ask);
    if (to_ask.empty()) state = facing_bet() ? State::refused : State::en_paso;
  }
};

}  // namespace palestra::mus
