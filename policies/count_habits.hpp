#pragma once

#include "engine/ruleset_of.hpp"
#include "policies/habits.hpp"

namespace palestra {

/// Replays the records, and lets `note(view, move, habits)` see each move.
template <Game G>
std::vector<Habit> count_habits(const Ruleset& ruleset, std::span<const Record> records, std::vector<Habit> habits,
                                auto note) {
  const auto& rules = dynamic_cast<const RulesetOf<G>&>(ruleset).typed_rules();
  for (const Record& record : records) {
    replay<G>(rules, record,
              [&](const G& game, Seat seat, const G::Move& move) { note(game.view(seat), move, habits); });
  }
  return habits;
}

}  // namespace palestra
