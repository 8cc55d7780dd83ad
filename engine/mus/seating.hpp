#pragma once

#include <array>

#include "engine/seats.hpp"

namespace palestra::mus {

inline constexpr int seats = 4;
/// Stands for a seat or a team where there is none.
inline constexpr Seat nobody = seats;
inline constexpr SeatSet everybody = SeatSet::all(seats);

/// The seat that speaks `steps` places later.
constexpr Seat after(Seat seat, int steps = 1) { return (seat + steps) & (seats - 1); }
constexpr Seat partner_of(Seat seat) { return after(seat, 2); }
constexpr std::array<Seat, 2> rivals_of(Seat seat) { return {after(seat, 1), after(seat, 3)}; }
constexpr Team other(Team team) { return team ^ 1; }

/// 0 for the mano, and 3 for the postre.
constexpr int position_of(Seat seat, Seat mano) { return after(seat, seats - mano); }

/// The first of `some` to speak when the word starts at `from`.
constexpr Seat first_from(Seat from, SeatSet some) {
  for (int steps = 0; steps < seats; ++steps) {
    if (some.contains(after(from, steps))) return after(from, steps);
  }
  return nobody;
}

constexpr SeatSet without_team(SeatSet some, Team team) { return some.without(team).without(partner_of(team)); }

/// By team.
using Scores = std::array<int, teams>;

}  // namespace palestra::mus
