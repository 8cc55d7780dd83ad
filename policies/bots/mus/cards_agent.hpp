// The cards agent: what a hand is worth, and which cards to change.
#pragma once

#include <vector>

#include "engine/mus/view.hpp"

namespace palestra::mus {

/// Some strengths fall exactly on a threshold, and rounding must not decide those.
constexpr bool reaches(double value, double threshold) { return value >= threshold - 1e-9; }

inline constexpr double weak_below = 0.4;
inline constexpr double strong_from = 0.65;
constexpr bool is_weak(double strength) { return !reaches(strength, weak_below); }
constexpr bool is_strong(double strength) { return reaches(strength, strong_from); }

/// From 0 to 1. It is tuned for eight kings, and used as it is for four.
double strength(const Holding& holding, Lance lance);
/// The strengths in all lances, weighted.
double hand_value(const Holding& holding);

/// The two functions above, tabled by `Ranking::index`. A lance has few distinct strengths, its levels, so whatever
/// depends on a rival's strength is worked out once a level rather than once a sampled hand.
struct Strengths {
  static constexpr int most_levels = 32;
  static const Strengths& under(const HouseRules& house);

  ByLance<std::vector<double>> levels;
  ByLance<std::vector<std::uint8_t>> level_of;
  std::vector<double> hand_values;
};

/// Throws the unpaired cards that are not kings; failing those, the one card that matters least.
CardSet heuristic_discard(const View& view);
/// The discard whose refills from `unseen` have the best mean hand value.
CardSet simulated_discard(const View& view, CardSet unseen, Random& random);

}  // namespace palestra::mus
