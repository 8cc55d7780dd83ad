// A scene: plays on an empty arena, and what should come of them.
#pragma once

#include <string_view>

#include "engine/clash/ladder/battle.hpp"

namespace palestra::clash::ladder {

struct Check {
  enum class Measure { count, hp, shield, x, y, tower_damage, awake, first_hurt_at, gone_at };

  Measure measure = Measure::count;
  Seat seat = 0;
  const Unit* unit = nullptr;  ///< Null for a tower.
  Tower tower = Tower::king;
  int tick = 0;  ///< Unused by the measures that are times.
  double value = 0;
  double tolerance = 0;
  std::string label;  ///< For messages.

  bool is_time() const { return measure == Measure::first_hurt_at || measure == Measure::gone_at; }
  bool accepts(std::optional<double> result) const;
};

struct Scene {
  struct Play {
    int tick;
    Seat seat;
    const Card* card;
    Vec point;
  };

  std::string id;
  int ticks = 0;
  std::vector<Play> plays;
  std::vector<Check> checks;
  std::string error;  ///< Why it cannot be played, such as a card that the rules lack.
};

/// Throws if the text is no file of scenes. A scene that is wrong in itself comes back with its `error`.
std::vector<Scene> read_scenes(const Rules& rules, std::string_view json);

/// Each check's result: nothing for a time that never came, or the position of several bodies or none. If `turned`, the
/// seats are swapped and the arena is turned half a turn, and the results are turned back.
std::vector<std::optional<double>> play_scene(const Rules& rules, const Scene& scene, bool turned);

}  // namespace palestra::clash::ladder
