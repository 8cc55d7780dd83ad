// What a card is for, judged from its figures alone. A network chooses among roles and not among cards, so it can play
// a card that it never met. The order is part of the encoding.
#pragma once

#include <array>

#include "engine/clash/ladder/cards.hpp"

namespace palestra::clash::ladder {

enum class Role : std::uint8_t {
  // Buildings
  siege,
  spawner,
  heating_defence,
  ground_defence,
  defence,
  // A troop or a building that travels underground
  burrower,
  // Troops that attack only buildings
  air_tank,
  air_raider,
  raider,
  ram,
  heavy_tank,
  tank,
  light_tank,
  // Other fliers
  air_splash,
  air_single,
  air_swarm,
  // Other melee troops
  spirit,
  swarm,
  heavy_melee,
  charger,
  dasher,
  melee_splash,
  melee_damage,
  melee_tank,
  // The rest
  summoner,
  long_range,
  ranged_control,
  ranged_splash,
  ranged,
  light_ranged,
  // Only cards have these: the cheapest swarms, and groups of sturdy melee troops
  cycle,
  squad,
  // Spells
  light_spell,
  medium_spell,
  heavy_spell,
  lingering_spell,
  pulling_spell,
  rolling_spell,
  stunning_spell,
  dropping_spell,
  raising_spell,
};

inline constexpr int unit_roles = static_cast<int>(Role::cycle);
inline constexpr int card_roles = static_cast<int>(Role::raising_spell) + 1;

inline constexpr std::array<const char*, card_roles> role_names{
    "siege",           "spawner",        "heating_defence", "ground_defence", "defence",
    "burrower",        "air_tank",       "air_raider",      "raider",         "ram",
    "heavy_tank",      "tank",           "light_tank",      "air_splash",     "air_single",
    "air_swarm",       "spirit",         "swarm",           "heavy_melee",    "charger",
    "dasher",          "melee_splash",   "melee_damage",    "melee_tank",     "summoner",
    "long_range",      "ranged_control", "ranged_splash",   "ranged",         "light_ranged",
    "cycle",           "squad",          "light_spell",     "medium_spell",   "heavy_spell",
    "lingering_spell", "pulling_spell",  "rolling_spell",   "stunning_spell", "dropping_spell",
    "raising_spell"};

/// Its damage in a second to one target, at its hottest. For a unit that dies as it attacks, half of that one blow.
int damage_rate(const Unit& unit);

/// The member with the most hit points. The squad must have one.
const Unit& main_unit(const Squad& squad);

Role role_of(const Unit& unit);
Role role_of(const Card& card);

}  // namespace palestra::clash::ladder
