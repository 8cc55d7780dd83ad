// A view as numbers from 0 to 1, for programs outside Palestra; docs/python.md lays them out. Cards and units go by
// their figures, so the size is the same for any card set.
#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

inline constexpr int values_of_a_card = 18;
/// The elixir and the clock, the towers, and then the hand and the next card.
inline constexpr int vector_size = 7 + tower_count + 2 + (hand_size + 1) * values_of_a_card;
inline constexpr int planes_of_a_side = 11;
inline constexpr int feature_count = vector_size + 2 * planes_of_a_side * tiles;

/// The vector, and then [side][plane][row][column]. It overwrites all of `values`, which must hold `feature_count`.
void write_features(const View& view, std::span<float> values);

}  // namespace palestra::clash::ladder
