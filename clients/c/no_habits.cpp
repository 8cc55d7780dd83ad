// The library must stay small, and never writes a report. The linker meets this first, and so leaves out the code that
// counts a report's charts.
#include "policies/bots/entries.hpp"

namespace palestra {

std::vector<Habit> truco_habits(const Ruleset& /*ruleset*/, std::span<const Record> /*records*/) { return {}; }
std::vector<Habit> mus_habits(const Ruleset& /*ruleset*/, std::span<const Record> /*records*/) { return {}; }
std::vector<Habit> clash_habits(const Ruleset& /*ruleset*/, std::span<const Record> /*records*/) { return {}; }
std::vector<Habit> ladder_habits(const Ruleset& /*ruleset*/, std::span<const Record> /*records*/) { return {}; }

}  // namespace palestra
