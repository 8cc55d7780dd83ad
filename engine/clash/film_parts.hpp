// What the pictures of film.hpp have in common under every rule set: the palette, the ground, the header and the hand.
#pragma once

#include <functional>

#include "engine/clash/canvas.hpp"
#include "engine/clash/film.hpp"

namespace palestra::clash::film {

// In pixels, from the bottom.
inline constexpr Vec card_size{film_size.x / hand_size, 56};
inline constexpr int arena_bottom = 80;
inline constexpr int tile_pixels = film_size.x / columns;
inline constexpr int arena_top = arena_bottom + rows * tile_pixels;
inline constexpr int pixel = tile_size / tile_pixels;  ///< In the arena's units.

inline constexpr std::array<Colour, 2> side_colours = {{{44, 96, 220}, {214, 56, 56}}};
inline constexpr Colour panel{32, 36, 48};
inline constexpr Colour slate{72, 80, 100};
inline constexpr Colour white{245, 245, 245};
inline constexpr Colour gold{250, 204, 64};

struct Slot {
  std::string_view name;  ///< Empty if it holds no card.
  int cost = 0;
  bool ready = false;
};

/// Checks the chosen slot, and clears the picture.
Canvas blank(std::span<std::uint8_t> bytes, std::optional<int> chosen_slot);
inline Canvas arena_of(const Canvas& canvas) { return canvas.viewport({0, arena_bottom}, arena_size, pixel); }

void draw_bar(const Canvas& canvas, Vec corner, Vec size, double share, Colour colour);
void draw_ground(const Canvas& arena, const std::function<bool(Tile)>& is_shaded);
std::string clock_text(bool overtime, int seconds);
void draw_header(const Canvas& canvas, std::array<int, 2> crowns, std::string_view text);
void draw_elixir(const Canvas& canvas, int whole, double share);
void draw_slot(const Canvas& canvas, int index, const Slot& slot, bool chosen);

}  // namespace palestra::clash::film
