// What the scripted players of Clash have in common. All positions are in the player's own view.
#pragma once

#include <initializer_list>

#include "engine/clash/view.hpp"

namespace palestra::clash {

/// The scripts are written for the eight cards of `arena1`. Any card plays the part of the one most like it.
enum class Part { giant, musketeer, archers, mini_pekka, knight, skeletons, arrows, fireball };

/// By role (spell, tower-hunter, ranged or melee) and then by cost, which tells each of those eight from the others.
Part part_of(const Card& card);

bool is_giant(const View& view, const Body& troop);

/// The slot of the first affordable card in hand to play one of the parts; of two with the same part, the dearer.
std::optional<int> first_of(const View& view, std::initializer_list<Part> parts);

/// A spell goes on the point's tile. A troop goes on the nearest allowed tile at or behind it in rows 1 to 14 of its
/// column, or, where a tower covers all of those, on the nearest ahead.
Move aim(const View& view, int slot, Vec point);

/// The standing enemy princess with less HP, the left on a tie; or else the king.
const Body& weak_tower(const View& view);

/// The enemy troop that has come furthest, if it is nearer than `limit_y`.
const Body* leading_enemy(const View& view, int limit_y);

constexpr Vec behind(Vec point, int distance) { return {point.x, point.y - distance}; }

/// A troop past this line is on the attack, and worth supporting.
inline constexpr int support_line = 11'000;

/// Whether the player holds `part / whole` of the most elixir that it can. At the usual limit, tenths are elixir.
inline bool holds_share(const View& view, int part, int whole) {
  return view.drops * whole >= view.rules().elixir.most_drops * part;
}

}  // namespace palestra::clash
