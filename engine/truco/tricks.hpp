#pragma once

#include <algorithm>
#include <utility>

#include "engine/truco/cards.hpp"
#include "engine/truco/rules.hpp"

namespace palestra::truco {

/// By trick, the team that took it; `nobody` for a parda.
using Takers = std::array<std::uint8_t, cards_each>;

/// The team that the first `finished` tricks give the hand to; `nobody` until they decide it.
constexpr Team hand_winner(const Takers& takers, int finished, Team manos) {
  if (finished < 2) return nobody;
  const Team first = takers[0];
  const Team second = takers[1];
  if (first == nobody && second != nobody) return second;
  if (first != nobody && second != other(first)) return first;
  if (finished < 3) return nobody;
  if (takers[2] != nobody) return takers[2];
  return first != nobody ? first : manos;
}

/// The cards on the table, and whose turn it is to add one. Tricks count from 0.
class Tricks {
 public:
  explicit Tricks(Seat mano) : mano_(mano), turn_(mano) {}

  Seat mano() const { return mano_; }
  Seat turn() const { return turn_; }
  int current() const { return finished_; }
  std::span<const Card> played(Seat seat) const { return {cards_[seat].data(), counts_[seat]}; }

  /// The rank of the seat's card in a trick, or 0 if it has played none there.
  int rank_in(int trick, Seat seat) const {
    return rank(cards_[seat][std::min(trick, cards_each - 1)]) * int{std::cmp_less(trick, counts_[seat])};
  }

  /// Of a finished trick; `nobody` for a parda.
  Seat taker(int trick) const { return takers_[trick]; }

  /// Of the hand; `nobody` until the tricks decide it.
  Seat winner() const { return hand_winner(takers_, finished_, mano()); }

  void play(Card card) {
    const Seat seat = turn_;
    cards_[seat][counts_[seat]++] = card;
    turn_ = other(seat);
    if (counts_[0] != counts_[1]) return;
    const int margin = rank(card) - rank(cards_[other(seat)][finished_]);
    const Seat stronger = margin > 0 ? seat : other(seat);
    takers_[finished_++] = margin == 0 ? nobody : stronger;
    turn_ = margin == 0 ? mano() : stronger;
  }

  bool operator==(const Tricks&) const = default;

 private:
  std::array<Cards, 2> cards_{};  ///< [seat][trick]
  std::array<std::uint8_t, 2> counts_{};
  Takers takers_{};
  std::uint8_t finished_ = 0;
  std::uint8_t mano_;
  std::uint8_t turn_;
};

}  // namespace palestra::truco
