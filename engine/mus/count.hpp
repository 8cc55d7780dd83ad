#pragma once

#include <optional>

#include "engine/mus/hand.hpp"

namespace palestra::mus {

/// By seat.
using Holdings = std::array<const Holding*, seats>;

Holders holders_among(const Holdings& holdings);

/// The seat with the best cards, equal ones going to whoever speaks first; `nobody` if none takes part.
Seat best_seat(Lance lance, const Holdings& holdings, Seat mano);

struct Award {
  Team team;
  int tantos;
};

/// What a lance pays at the count, leaving out what a refusal has already paid. One that is still to be settled counts
/// as en paso.
std::optional<Award> award_at_count(Lance lance, const Hand& hand, const Holdings& holdings);

/// The scores after paying the lances in order, up to the one that takes a team to the target.
Scores after_count(Scores scores, int target, const Hand& hand, const Holdings& holdings);

}  // namespace palestra::mus
