// The adaptive level. It is a staircase, as in psychophysics: a step up after each match that the person wins, and a
// step down after each that they lose, so that it settles where they win half. It never changes within a match.
#pragma once

#include <optional>

#include "engine/json.hpp"
#include "engine/seats.hpp"

namespace palestra {

inline constexpr std::string_view adaptive_level = "adaptive";

/// Of a match, for the person.
enum class MatchOutcome : std::int8_t { loss = -1, draw, win };

/// For those who played against the adaptive player's team.
inline MatchOutcome outcome_against(Team adaptive, std::optional<Team> winner) {
  if (!winner) return MatchOutcome::draw;
  return winner == adaptive ? MatchOutcome::loss : MatchOutcome::win;
}

/// All that an adaptive player knows of one person. The caller keeps it.
struct Adaptation {
  static constexpr double lowest_level = -1;
  static constexpr std::int64_t most_matches = 1'000'000'000;
  static constexpr std::size_t most_results = 100;

  /// From 0 to 1 it is a policy's level. Below 0 it is level 0, with that share of the choices drawn uniformly.
  double level = 0.4;
  std::int64_t matches = 0;

  /// Null or an empty object is a newcomer's. It takes in the `results` that the caller has added. Throws, naming the
  /// cause, on anything invalid.
  static Adaptation read(const Json& json);
  Json write() const;

  void add(MatchOutcome outcome);
};

}  // namespace palestra
