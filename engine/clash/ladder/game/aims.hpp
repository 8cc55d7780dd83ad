// Places for a card that follow the play, such as "two tiles before the main threat". Beside the fixed tiles they are a
// network's targets, and they are what a bot tries first. Their order is part of the encoding.
#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

/// The units that matter most in a view. Each is null if there is none.
struct Focus {
  explicit Focus(const View& view);

  const SeenBody* threat = nullptr;   ///< The rival's, by its worth and how near it has come.
  const SeenBody* support = nullptr;  ///< The next such, of another kind or in another place.
  const SeenBody* leader = nullptr;   ///< The seat's own troop with most hit points.
  Tower weaker = Tower::left;         ///< The rival's tower to attack: the king once both princesses have fallen.
};

enum class Aim : std::uint8_t {
  best_spell,
  best_spell_with_tower,
  on_threat,
  before_threat,
  well_before_threat,
  far_before_threat,
  inside_threat,
  inside_before_threat,
  well_inside_before_threat,
  behind_threat,
  on_support,
  before_support,
  behind_leader,
  well_behind_leader,
  before_leader,
  weaker_tower,
  other_tower,
  weaker_bridge,
  other_bridge,
  behind_king,
  centre,
};
inline constexpr int aim_count = static_cast<int>(Aim::centre) + 1;

/// The tile of `legal` that is nearest to the aim, if the aim means anything for this view and card.
std::optional<Tile> tile_of(Aim aim, const View& view, const Focus& focus, int card, const TileSet& legal);

/// Where the body will be in so many ticks if it keeps going.
inline Vec position_after(const SeenBody& body, int ticks) { return inside(body.position + body.step * ticks); }

// spell_aims.cpp

struct SpellAim {
  Vec point{};
  float worth = 0;  ///< About what its damage there is worth, in elixir.
};

struct SpellAims {
  SpellAim best;
  SpellAim best_with_tower;
};

/// For a card that does damage as a spell.
SpellAims aim_spell(const View& view, int card);

}  // namespace palestra::clash::ladder
