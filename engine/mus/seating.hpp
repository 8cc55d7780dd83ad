#pragma once

#include <array>

#include "engine/partners.hpp"

namespace palestra::mus {

using partners::after, partners::partner_of, partners::rivals_of, partners::position_of;
using partners::seats, partners::everybody, partners::first_from, partners::without_team;

/// Stands for a seat or a team where there is none.
inline constexpr Seat nobody = partners::no_seat;

constexpr Team other(Team team) { return team ^ 1; }

/// By team.
using Scores = std::array<int, teams>;

}  // namespace palestra::mus
