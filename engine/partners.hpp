// Four seats in two teams, with partners facing each other, and where each looks while señas are made.
#pragma once

#include <array>

#include "engine/random.hpp"
#include "engine/seats.hpp"

namespace palestra::partners {

inline constexpr int seats = 4;
inline constexpr Seat no_seat = seats;
inline constexpr SeatSet everybody = SeatSet::all(seats);

/// The seat that speaks `steps` places later.
constexpr Seat after(Seat seat, int steps = 1) { return (seat + steps) & (seats - 1); }
constexpr Seat partner_of(Seat seat) { return after(seat, 2); }
constexpr std::array<Seat, 2> rivals_of(Seat seat) { return {after(seat, 1), after(seat, 3)}; }

/// 0 for the mano, and 3 for the last to speak.
constexpr int position_of(Seat seat, Seat mano) { return after(seat, seats - mano); }

/// The first of `some` to speak when the word starts at `from`; `no_seat` if there is none.
constexpr Seat first_from(Seat from, SeatSet some) {
  for (int steps = 0; steps < seats; ++steps) {
    if (some.contains(after(from, steps))) return after(from, steps);
  }
  return no_seat;
}

constexpr SeatSet without_team(SeatSet some, Team team) { return some.without(team).without(partner_of(team)); }

/// Where a seat looks when it looks at no other seat.
inline constexpr Seat mesa = no_seat;

/// By seat: the seat that it looks at, or `mesa`.
using Gazes = std::array<std::uint8_t, seats>;
inline constexpr Gazes no_gazes = {mesa, mesa, mesa, mesa};

/// The partner two times in five; each rival, and the table, one time in five.
constexpr Seat draw_gaze(Seat seat, Random& random) {
  return std::array{partner_of(seat), partner_of(seat), after(seat, 1), after(seat, 3), mesa}[random.below(5)];
}

constexpr SeatSet watchers_of(Seat signer, const Gazes& gazes) {
  SeatSet watchers;
  for (const Seat seat : everybody) {
    if (Seat{gazes[seat]} == signer) watchers = watchers.with(seat);
  }
  return watchers;
}

}  // namespace palestra::partners
