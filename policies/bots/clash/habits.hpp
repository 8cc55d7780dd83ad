#pragma once

#include "engine/ruleset.hpp"
#include "policies/habits.hpp"

namespace palestra::clash {

std::vector<Habit> habits_in(const Ruleset& ruleset, std::span<const Record> records);

}  // namespace palestra::clash
