// The parts of a ClashRoyaleBuildABot state that every rule set reads alike. Each throws, naming the key at fault.
#pragma once

#include <array>
#include <optional>

#include "engine/clash/arena.hpp"
#include "engine/json.hpp"

namespace palestra::clash::buildabot {

inline constexpr int slots = 4;

inline constexpr std::array unit_lists{"allies", "enemies"};

void check_state_keys(const Json& state);
/// In lower case.
std::string name_of(const Json& thing);
Seat seat_of(const Json& state);
std::optional<double> seconds_of(const Json& state);
double elixir_of(const Json& state, double most);
/// A princess's key among the numbers, and her share of her hit points. `on_right` is on the screen, for either side.
std::string princess_key(bool is_enemy, bool on_right);
double princess_of(const Json& state, bool is_enemy, bool on_right);
/// All of them, unless the state lists some.
std::array<bool, slots> ready_slots(const Json& state);
/// A detector may place a unit just outside the arena, and that is read as the edge.
Tile tile_of(const Json& detection);

/// Adds the `slot` and the tile to tap to an answer.
void add_tap(int slot, Tile tile, Json& answer);

}  // namespace palestra::clash::buildabot
