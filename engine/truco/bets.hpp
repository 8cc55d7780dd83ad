#pragma once

#include <algorithm>
#include <utility>

#include "engine/truco/moves.hpp"
#include "engine/truco/rules.hpp"

namespace palestra::truco {

// The seats here stand for teams, so the game in pairs has the same bets.

/// The bet on the tricks: truco, retruco, vale cuatro.
struct TrucoBet {
  static constexpr int top_stake = 4;

  std::uint8_t stake = 1;  ///< As accepted, so without a waiting call.
  std::uint8_t caller = nobody;
  bool waiting = false;

  bool called_by(Seat seat) const { return std::cmp_equal(caller, seat); }

  /// The next level, if the seat may call it.
  MoveSet raises(Seat seat) const {
    const int called = stake + (waiting ? 1 : 0);
    if (called_by(seat) || called == top_stake) return {};
    return {call_at(call_index(Move::truco) + called - 1)};
  }

  /// Raising a waiting call accepts it.
  void raise(Seat seat) {
    if (waiting) accept();
    caller = seat;
    waiting = true;
  }

  void accept() {
    ++stake;
    waiting = false;
  }

  bool operator==(const TrucoBet&) const = default;
};

/// The bet on the cards' suits and pips. A hand has at most one: a flor replaces the envido.
struct SideBet {
  enum class State : std::uint8_t { uncalled, waiting, accepted, declined, lone_flor };

  static constexpr int flor_points = 3;
  static constexpr int two_flores_points = 4;
  static constexpr int contraflor_points = 6;

  State state = State::uncalled;
  bool of_flores = false;
  std::uint8_t caller = nobody;  ///< Of the last call.
  std::uint8_t winner = nobody;
  Move last_call = Move::envido;  ///< Means nothing until somebody has called or raised.
  Prize if_accepted;
  Prize if_declined;

  static SideBet lone_flor(Seat holder) {
    return {.state = State::lone_flor,
            .of_flores = true,
            .winner = static_cast<std::uint8_t>(holder),
            .if_declined = {flor_points}};
  }

  static SideBet two_flores(Seat mano) {
    return {.state = State::waiting,
            .of_flores = true,
            .caller = static_cast<std::uint8_t>(mano),
            .if_accepted = {two_flores_points},
            .if_declined = {flor_points}};
  }

  /// Of two flores, before anybody has raised.
  bool is_plain_flor() const { return of_flores && last_call == Move::envido; }
  /// Whether the winner must show their cards when the hand ends.
  bool is_shown() const { return winner != nobody && (of_flores || state == State::accepted); }
  bool waiting() const { return state == State::waiting; }
  bool won_by(Seat seat) const { return std::cmp_equal(winner, seat); }

  /// What the winner scores.
  Prize prize() const { return state == State::accepted ? if_accepted : if_declined; }

  /// Over the waiting call.
  MoveSet raises() const {
    if (if_accepted.falta) return {};
    if (of_flores) {
      if (last_call == Move::contraflor) return {Move::contraflor_al_resto};
      return {Move::contraflor, Move::contraflor_al_resto};
    }
    if (last_call == Move::real_envido) return {Move::falta_envido};
    const bool second_envido = if_accepted.points > 2;
    return second_envido ? envido_calls.without({Move::envido}) : envido_calls;
  }

  /// Declining a call costs what stood before it, and at least one point.
  void raise(Seat seat, Move call) {
    if_declined.points = std::max<std::uint8_t>(1, if_accepted.points);
    switch (call) {
      case Move::envido: if_accepted.points += 2; break;
      case Move::real_envido: if_accepted.points += 3; break;
      case Move::contraflor: if_accepted.points = contraflor_points; break;
      default: if_accepted.falta = true;
    }
    state = State::waiting;
    caller = seat;
    last_call = call;
  }

  bool operator==(const SideBet&) const = default;
};

}  // namespace palestra::truco
