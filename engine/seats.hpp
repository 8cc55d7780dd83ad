#pragma once

#include <bit>
#include <cstdint>

namespace palestra {

using Seat = int;
using Team = int;

inline constexpr int max_seats = 8;    ///< Of a game that is compiled in.
inline constexpr int max_agents = 64;  ///< The seats of an outside environment.

/// Unless a game says otherwise, it is between two teams, whose seats alternate round the table.
inline constexpr int teams = 2;
constexpr Team team_of(Seat seat) { return seat % teams; }

/// A set of seats. A range-for visits them in order.
class SeatSet {
 public:
  constexpr SeatSet() = default;
  static constexpr SeatSet only(Seat seat) { return SeatSet(1U << seat); }
  static constexpr SeatSet all(int seats) { return SeatSet((1U << seats) - 1); }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(Seat seat) const { return (bits_ >> seat & 1U) != 0; }
  constexpr Seat first() const { return std::countr_zero(bits_); }
  constexpr SeatSet with(Seat seat) const { return SeatSet(bits_ | 1U << seat); }
  constexpr SeatSet without(Seat seat) const { return SeatSet(bits_ & ~(1U << seat)); }
  bool operator==(const SeatSet&) const = default;

  constexpr SeatSet begin() const { return *this; }
  static constexpr SeatSet end() { return {}; }
  constexpr Seat operator*() const { return first(); }
  constexpr void operator++() { *this = without(first()); }

 private:
  explicit constexpr SeatSet(unsigned bits) : bits_(static_cast<std::uint8_t>(bits)) {}

  std::uint8_t bits_ = 0;
};

}  // namespace palestra
