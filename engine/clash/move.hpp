#pragma once

#include "engine/clash/rules.hpp"

namespace palestra::clash {

/// A seat's action for one step: 128 x column + 4 x row + hand slot, in its own view, or 2304 to wait.
struct Move {
  static constexpr int wait_action = tiles * hand_size;
  static constexpr int actions = wait_action + 1;

  int action = wait_action;

  static constexpr Move wait() { return {}; }
  static constexpr Move play(int slot, Tile tile) { return {(tile.column * rows + tile.row) * hand_size + slot}; }

  constexpr bool in_range() const { return action >= 0 && action < actions; }
  constexpr bool is_wait() const { return action == wait_action; }
  constexpr int slot() const { return action % hand_size; }
  constexpr Tile tile() const { return {action / (rows * hand_size), action / hand_size % rows}; }

  bool operator==(const Move&) const = default;
};

}  // namespace palestra::clash
