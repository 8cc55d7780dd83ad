#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

#include "engine/seats.hpp"

namespace palestra::poker {

/// What sets Kuhn and Leduc apart. Neither has options.
struct Rules {
  static constexpr int ranks = 3;
  static constexpr int most_rounds = 2;

  int suits;
  int rounds;
  int most_raises;                          ///< In a round, the opening bet included.
  std::array<int, most_rounds> raise_size;  ///< In chips, by round.

  int deck_size() const { return ranks * suits; }
};

inline constexpr Rules kuhn_rules = {.suits = 1, .rounds = 1, .most_raises = 1, .raise_size = {1}};
inline constexpr Rules leduc_rules = {.suits = 2, .rounds = 2, .most_raises = 2, .raise_size = {2, 4}};

/// With no bet to face, `call` checks and `raise` bets. A move's value is also its choice, for a network.
enum class Move : std::uint8_t { fold, call, raise };

inline constexpr std::array every_move = {Move::fold, Move::call, Move::raise};

/// The chips, and the moves that put them in: all that is public but the board.
class Betting {
 public:
  static constexpr int most_moves = 8;

  struct Round {
    bool opened_with_check = false;
    int raises = 0;

    auto operator<=>(const Round&) const = default;
  };

  bool over() const { return over_; }
  /// Once the betting is over, the seat that moved last.
  Seat turn() const { return turn_; }
  int current_round() const { return round_; }
  const Round& round(int index) const { return rounds_[index]; }
  int chips_in(Seat seat) const { return chips_[seat]; }
  std::span<const Move> moves() const { return {moves_.data(), move_count_}; }
  bool folded() const { return over_ && moves().back() == Move::fold; }

  bool allows(const Rules& rules, Move move) const {
    const int raises = rounds_[round_].raises;
    return !over_ && (move != Move::fold || raises > 0) && (move != Move::raise || raises < rules.most_raises);
  }

  /// The move must be allowed.
  void play(const Rules& rules, Move move) {
    Round& now = rounds_[round_];
    const bool opening = now == Round{};
    moves_[move_count_++] = move;
    if (move != Move::fold) chips_[turn_] = chips_[1 - turn_] + (move == Move::raise ? rules.raise_size[round_] : 0);
    if (move == Move::raise) ++now.raises;
    if (move == Move::call && opening) now.opened_with_check = true;

    if (move == Move::raise || opening) {
      turn_ = 1 - turn_;
    } else if (move == Move::fold || round_ + 1 == rules.rounds) {
      over_ = true;
    } else {
      ++round_;
      turn_ = 0;
    }
  }

  auto operator<=>(const Betting&) const = default;

 private:
  std::array<Move, most_moves> moves_{};
  std::uint8_t move_count_ = 0;
  bool over_ = false;
  Seat turn_ = 0;
  int round_ = 0;
  std::array<Round, Rules::most_rounds> rounds_{};
  std::array<int, 2> chips_ = {1, 1};  ///< By seat, from the antes on.
};

}  // namespace palestra::poker
