// The limits that every game must keep to. docs/adding-a-game.md states them.
#pragma once

#include <type_traits>

#include "engine/game.hpp"

namespace palestra {

/// Of a network's inputs or outputs of one kind. Actions and features hold their indices in 16 bits.
inline constexpr int max_encoding_size = UINT16_MAX;
/// They travel with every parcel, whose size is bounded.
inline constexpr int max_fields = 16;
inline constexpr int max_entities = 256;
inline constexpr int max_stats = 4096;

/// Throws unless they lie in the observation, in order, and within the limits.
void check_fields(const Encoding& encoding);

constexpr bool is_supported_seat_count(int seats) { return seats >= 1 && seats <= max_seats; }

/// Throws `std::runtime_error`, naming the game and the limit that it is past.
void check_limits(const GameInfo& info, const Encoding& encoding, std::span<const std::string> stat_names);
/// Likewise. `named` is false if the teams are the two that a game has by default.
void check_teams(const GameInfo& info, std::span<const Team> seat_teams, bool named);

/// Likewise. The seats are checked at compile time, unless the game's `info` is not a constant.
template <Game G>
void check_limits(const typename G::Rules& rules) {
  if constexpr (requires { typename std::integral_constant<int, G::info.seats>; }) {
    static_assert(is_supported_seat_count(G::info.seats), "info.seats must be from 1 to 8");
    static_assert(G::info.seats == 1 || G::info.seats % teams == 0 || NamesItsTeams<G>,
                  "an odd number of seats makes no two equal teams: give the game a static team_of_seat(Seat)");
  }
  check_limits(G::info, G::encoding(rules), G::stat_names(rules));
  check_teams(G::info, seat_teams_of<G>(), NamesItsTeams<G>);
}

}  // namespace palestra
