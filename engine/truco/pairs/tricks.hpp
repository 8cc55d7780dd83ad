#pragma once

#include "engine/truco/pairs/rules.hpp"
#include "engine/truco/tricks.hpp"

namespace palestra::truco::pairs {

/// The cards on the table, who is still in the hand, and whose turn it is. Tricks count from 0.
class Tricks {
 public:
  explicit Tricks(Seat mano) : mano_(mano), turn_(mano) {}

  Seat mano() const { return mano_; }
  Seat turn() const { return turn_; }
  int current() const { return finished_; }
  /// Those who have not folded.
  SeatSet in_hand() const { return in_hand_; }
  /// Those of them with no card in the current trick.
  SeatSet to_play() const { return to_play_; }
  std::span<const Card> played(Seat seat) const { return {cards_[seat].data(), counts_[seat]}; }

  /// The rank of the seat's card in a trick, or 0 if it has played none there.
  int rank_in(int trick, Seat seat) const {
    return std::cmp_less(trick, counts_[seat]) ? rank(cards_[seat][trick]) : 0;
  }
  /// The team's highest rank in the current trick, or 0.
  int best_of(Team team) const { return best_[team]; }

  /// The seat whose card took a finished trick; `no_seat` for a parda.
  Seat taken_by(int trick) const { return taken_by_[trick]; }
  /// Its team; `nobody` for a parda.
  Team taker(int trick) const { return takers_[trick]; }
  const Takers& takers() const { return takers_; }

  /// Of the hand; `nobody` until the tricks decide it, or both of a team are out.
  Team winner() const {
    for (const Team team : {0, 1}) {
      if (partners::without_team(in_hand_, team).empty()) return team;
    }
    return hand_winner(takers_, finished_, team_of(mano_));
  }

  void play(Card card) {
    cards_[turn_][counts_[turn_]++] = card;
    if (const Team team = team_of(turn_); rank(card) > best_of(team)) {
      best_[team] = rank(card);
      best_seat_[team] = turn_;
    }
    pass_turn();
  }

  void fold() {
    in_hand_ = in_hand_.without(turn_);
    if (winner() == nobody) pass_turn();
  }

  bool operator==(const Tricks&) const = default;

 private:
  void pass_turn() {
    to_play_ = to_play_.without(turn_);
    turn_ = to_play_.empty() ? finish_trick() : first_from(turn_, to_play_);
  }

  /// Returns who leads the next.
  Seat finish_trick() {
    const bool tied = best_[0] == best_[1];
    const Team stronger = best_[1] > best_[0] ? 1 : 0;
    takers_[finished_] = tied ? nobody : stronger;
    taken_by_[finished_++] = tied ? no_seat : best_seat_[stronger];
    best_ = {};
    to_play_ = in_hand_;
    return tied ? first_from(mano_, in_hand_) : best_seat_[stronger];
  }

  Deal cards_{};  ///< [seat][trick]
  std::array<std::uint8_t, seats> counts_{};
  std::array<std::uint8_t, teams> best_{};
  std::array<std::uint8_t, teams> best_seat_{};  ///< The first to play that rank.
  Takers takers_{};
  std::array<std::uint8_t, cards_each> taken_by_{};
  SeatSet in_hand_ = everybody;
  SeatSet to_play_ = everybody;
  std::uint8_t finished_ = 0;
  std::uint8_t mano_;
  std::uint8_t turn_;
};

}  // namespace palestra::truco::pairs
