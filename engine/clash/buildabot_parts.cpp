#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "engine/clash/buildabot.hpp"

namespace palestra::clash::buildabot {
namespace {

/// A bare number, or one with the box in which it was read.
double reading(const Json& numbers, const std::string& key, double most) {
  const Json& given = member(numbers, key);
  const Json& number = given.is_object() ? member(given, "number") : given;
  expect(number.is_number() && number >= 0 && number <= most, quote(key), " must be a number from 0 to ", most);
  return number;
}

}  // namespace

void check_state_keys(const Json& state) {
  check_keys(state, "a BuildABot state",
             {"rules", "allies", "enemies", "numbers", "cards", "ready", "screen", "seconds", "seat"});
}

std::string name_of(const Json& thing) { return lower_case(as_text(member(thing, "name"), "name")); }

Seat seat_of(const Json& state) {
  return state.contains("seat") ? static_cast<Seat>(as_integer(state["seat"], "seat", 0, 1)) : 0;
}

std::optional<double> seconds_of(const Json& state) {
  return state.contains("seconds") ? std::optional(reading(state, "seconds", 1e6)) : std::nullopt;
}

double elixir_of(const Json& state, double most) { return reading(member(state, "numbers"), "elixir", most); }

std::string princess_key(bool is_enemy, bool on_right) {
  return concat(on_right ? "right_" : "left_", is_enemy ? "enemy" : "ally", "_princess_hp");
}

double princess_of(const Json& state, bool is_enemy, bool on_right) {
  return reading(member(state, "numbers"), princess_key(is_enemy, on_right), 1);
}

std::array<bool, slots> ready_slots(const Json& state) {
  std::array<bool, slots> ready{};
  ready.fill(!state.contains("ready"));
  if (!state.contains("ready")) return ready;
  for (const Json& slot : as_list(state["ready"], "ready", 0, slots))
    ready[as_integer(slot, "ready", 0, slots - 1)] = true;
  return ready;
}

Tile tile_of(const Json& detection) {
  const Json& position = member(detection, "position");
  const auto along = [&](const char* key, int count) {
    return std::clamp(static_cast<int>(as_integer(member(position, key), key, -count, count + count)), 0, count - 1);
  };
  return {along("tile_x", columns), along("tile_y", rows)};
}

void add_tap(int slot, Tile tile, Json& answer) {
  answer["tap"] = {{"slot", slot}, {"tile_x", tile.column}, {"tile_y", tile.row}};
}

}  // namespace palestra::clash::buildabot
