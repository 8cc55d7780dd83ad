#pragma once

#include <optional>

#include "engine/truco/bets.hpp"
#include "engine/truco/tricks.hpp"

namespace palestra::truco {

/// A move, and who made it.
struct Said {
  Move move;
  std::uint8_t seat;

  bool operator==(const Said&) const = default;
};

/// One hand as a spectator sees it. The deal is passed in where the rules make a player tell something of it, and is
/// never kept, so nothing here is secret. It knows no scores either: the match reads off who has won what.
class Hand {
 public:
  /// Six cards, four envido calls and an answer, three truco calls with an answer each.
  static constexpr int most_moves = 17;

  Hand(const Rules& rules, const Deal& deal, Seat mano);

  Seat mano() const { return tricks_.mano(); }
  Seat pie() const { return other(mano()); }
  const Tricks& tricks() const { return tricks_; }
  const TrucoBet& truco() const { return truco_; }
  const SideBet& side_bet() const { return side_bet_; }
  std::span<const Said> moves() const { return {moves_.data(), move_count_}; }

  bool declared_flor(Seat seat) const { return flores_[seat]; }
  std::optional<int> announced_envido(Seat seat) const {
    return announced_[seat] == unannounced ? std::nullopt : std::optional<int>(announced_[seat]);
  }

  bool call_waiting() const { return side_bet_.waiting() || truco_.waiting; }
  bool envido_open() const {
    return tricks_.current() == 0 && side_bet_.state == SideBet::State::uncalled && truco_.stake == 1;
  }

  /// Who must move; `nobody` once the hand is over.
  Seat due() const { return due_; }

  /// Those of `dealt` that are not on the table.
  MoveSet unplayed(const Cards& dealt) const { return MoveSet::of(dealt).without(on_table_); }

  /// For the seat that is due, which was dealt `dealt`.
  MoveSet legal(const Cards& dealt) const { return open_ & (MoveSet::of(dealt) | every_call); }

  /// `nobody`, and 0, until the hand is over.
  Seat winner() const { return winner_; }
  int points() const { return points_; }

  /// The move must be legal.
  void play(const Rules& rules, const Deal& deal, Move move);

  bool operator==(const Hand&) const = default;

 private:
  static constexpr std::uint8_t unannounced = 255;

  void play_card(Card card);
  void accept(const Deal& deal);
  void decline();
  void show_down(const Deal& deal);
  void declare_lone_flor(Seat holder);
  void finish(Seat winner, int points);
  void pass_turn(const Rules& rules);

  MoveSet open_;  ///< The moves open to whoever is due, whatever cards they hold.
  MoveSet on_table_;
  Tricks tricks_;
  TrucoBet truco_;
  SideBet side_bet_;
  std::array<bool, 2> flores_{};
  std::array<std::uint8_t, 2> announced_{unannounced, unannounced};
  std::uint8_t due_ = nobody;
  std::uint8_t winner_ = nobody;
  std::uint8_t points_ = 0;
  std::uint8_t move_count_ = 0;
  std::array<Said, most_moves> moves_{};
};

/// Why a move is not among the `legal` ones of a seat that is due, in either form of the game.
std::string why_illegal(const SideBet& bet, const TrucoBet& truco, int trick, Seat seat, MoveSet dealt, MoveSet legal,
                        Move move);

/// Why `seat`, which was dealt `dealt`, may not make the move; nothing if it may.
std::optional<std::string> refusal(const Hand& hand, Seat seat, const Cards& dealt, Move move);

}  // namespace palestra::truco
