// A picture of a view, for people. It has the layout of engine/clash/film.hpp, whose size and pointing serve here too.
#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

/// Overwrites `bytes`, which must hold [film_size.y][film_size.x][red, green, blue]. With a slot chosen, the tiles that
/// its card may not go on are shaded.
void draw_film_frame(const View& view, std::optional<int> chosen_slot, std::span<std::uint8_t> bytes);

}  // namespace palestra::clash::ladder
