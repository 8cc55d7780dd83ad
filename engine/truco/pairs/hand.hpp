#pragma once

#include "engine/truco/hand.hpp"
#include "engine/truco/pairs/tricks.hpp"

namespace palestra::truco::pairs {

/// What the rules may make each seat tell of its cards.
struct Values {
  std::array<std::uint8_t, seats> envido{};
  std::array<std::uint8_t, seats> flor{};  ///< 0 for none, and always 0 in a game without flor.

  static Values of(const Rules& rules, const Deal& deal);
};

/// What a seat says after an accepted envido.
struct Announcement {
  std::uint8_t seat;
  bool beats;           ///< Or else it says "son buenas".
  std::uint8_t envido;  ///< Its own if it `beats` the best so far, and otherwise the most that it may have.

  bool operator==(const Announcement&) const = default;
};

/// One hand as a spectator sees it, apart from the señas. It holds nothing secret, and knows no scores.
class Hand {
 public:
  /// Twelve cards or folds, four envido calls and an answer, three truco calls with an answer each.
  static constexpr int most_moves = 23;

  Hand(const Rules& rules, const Values& values, Seat mano);

  Seat mano() const { return tricks_.mano(); }
  const Tricks& tricks() const { return tricks_; }
  /// The callers and winners in these two are teams.
  const TrucoBet& truco() const { return truco_; }
  const SideBet& side_bet() const { return side_bet_; }
  std::span<const Said> moves() const { return {moves_.data(), move_count_}; }
  MoveSet on_table() const { return on_table_; }

  /// Of two equal values, that of the seat nearer the mano wins.
  bool beats(Seat seat, int value, Seat other, int others_value) const {
    return value != others_value ? value > others_value : position_of(seat, mano()) < position_of(other, mano());
  }

  /// In the order spoken.
  std::span<const Announcement> announcements() const { return {announcements_.data(), announcement_count_}; }
  std::optional<int> announced_envido(Seat seat) const;
  /// Those who have declared a flor.
  SeatSet flores() const { return flores_; }
  /// Whether everybody knows if the seat has a flor.
  bool flor_is_told(Seat seat) const { return flor_told_.contains(seat); }
  /// If both teams have a flor: the seat that stands for the team. Otherwise `no_seat`.
  Seat best_flor(Team team) const { return best_flores_[team]; }
  /// Those whose cards won an accepted envido or a flor, and who must show them when the hand ends.
  SeatSet showing() const { return showing_; }

  bool call_waiting() const { return side_bet_.waiting() || truco_.waiting; }
  /// Of the call that is waiting.
  Seat caller() const { return side_bet_.waiting() ? side_call_.caller : truco_call_.caller; }
  bool envido_open() const {
    return tricks_.current() == 0 && side_bet_.state == SideBet::State::uncalled && truco_.stake == 1;
  }

  /// Who must move; `no_seat` once the hand is over.
  Seat due() const { return due_; }
  /// For the seat that is due, which was dealt `dealt`.
  MoveSet legal(MoveSet dealt) const { return open_ & (dealt | every_call); }
  /// Why `seat`, which was dealt `dealt`, may not make the move; nothing if it may.
  std::optional<std::string> refusal(Seat seat, MoveSet dealt, Move move) const;

  /// `nobody`, and 0, until the hand is over.
  Team winner() const { return winner_; }
  int points() const { return points_; }

  /// The move must be legal.
  void play(const Rules& rules, const Values& values, Move move);

  bool operator==(const Hand&) const = default;

 private:
  /// The two seats between which a bet's raises pass.
  struct Call {
    std::uint8_t caller = no_seat;
    std::uint8_t answerer = no_seat;

    bool operator==(const Call&) const = default;
  };

  Call call_by(Seat seat) const;
  void decline();
  void announce_envidos(const Values& values);
  void compare_flores(const Values& values);
  void declare_flores(const Values& values);
  void finish(Team winner, int points);
  void pass_turn(const Rules& rules, const Values& values);
  bool may_open_envido(const Rules& rules) const;

  MoveSet open_;  ///< The moves open to whoever is due, whatever cards they hold.
  MoveSet on_table_;
  Tricks tricks_;
  TrucoBet truco_;
  SideBet side_bet_;
  Call truco_call_;
  Call side_call_;
  SeatSet flores_;
  SeatSet flor_told_;
  SeatSet showing_;
  std::array<std::uint8_t, teams> best_flores_{no_seat, no_seat};
  std::uint8_t due_ = no_seat;
  std::uint8_t winner_ = nobody;
  std::uint8_t points_ = 0;
  std::uint8_t announcement_count_ = 0;
  std::uint8_t move_count_ = 0;
  std::array<Announcement, seats> announcements_{};
  std::array<Said, most_moves> moves_{};
};

}  // namespace palestra::truco::pairs
