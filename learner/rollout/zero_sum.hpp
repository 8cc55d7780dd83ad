// A trace passes values from seat to seat, so what one team gains the other must lose.
#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

inline constexpr std::string_view needs_zero_sum =
    "must be \"state\": in this game partners' rewards differ, or the teams' do not add up to zero, or there are not "
    "two teams in at most 8 seats";

bool is_zero_sum(const Ending& ending, const EnvSpec& spec);
/// As far as a few matches of random play show.
bool is_zero_sum(const GameEntry& game, const Ruleset& ruleset);

}  // namespace palestra
