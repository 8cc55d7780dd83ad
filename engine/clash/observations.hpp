// A view in the shapes that programs outside Palestra expect; docs/clash.md lays each one out. Palestra's own network
// reads the far smaller encoding of encoder.cpp.
#pragma once

#include "engine/clash/view.hpp"

namespace palestra::clash {

inline constexpr int feature_vector_size = 16 + 4 * tiles;
inline constexpr int image_side = 128;
inline constexpr int image_size = image_side * image_side * 3;

/// 3485 with eight cards, and one more for each card added.
int extended_vector_size(const Rules& rules);

// Each of these overwrites all of its buffer, and throws `std::invalid_argument` on one of the wrong size.
void write_feature_vector(const View& view, std::span<float> values);
void write_extended_vector(const View& view, std::span<float> values);
/// [row][column][red, green, blue], with the viewer's king in the last rows.
void write_image(const View& view, std::span<std::uint8_t> bytes);

Json structured_state(const View& view);
/// The state in the form that ClashRoyaleBuildABot's detector gives its bots.
Json buildabot_state(const View& view);

}  // namespace palestra::clash
