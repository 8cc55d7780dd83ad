// Each built-in game with its bots, from its folder's entry.cpp, and the charts of its play, from habits.cpp.
#pragma once

#include "policies/catalogue.hpp"

namespace palestra {

GameEntry truco_entry();
GameEntry mus_entry();
GameEntry clash_entry();
GameEntry ladder_entry();
GameEntry kuhn_entry();
GameEntry leduc_entry();

// From styles.cpp: what the styles mean in the game, and what a policy's values do.
void add_truco_styles(GameEntry& entry);
void add_mus_styles(GameEntry& entry);
void add_clash_styles(GameEntry& entry);
void add_ladder_styles(GameEntry& entry);

std::vector<Habit> truco_habits(const Ruleset& ruleset, std::span<const Record> records);
std::vector<Habit> mus_habits(const Ruleset& ruleset, std::span<const Record> records);
std::vector<Habit> clash_habits(const Ruleset& ruleset, std::span<const Record> records);
std::vector<Habit> ladder_habits(const Ruleset& ruleset, std::span<const Record> records);

}  // namespace palestra
