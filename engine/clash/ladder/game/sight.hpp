#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

/// A view as a network meets it: through the detector if the seat has one, and mirrored if most of the play is on the
/// right, so that what is learnt in one lane holds in the other.
struct Sight {
  explicit Sight(const View& given);

  /// From the given view's tile for a card to this one's, or back. It may be outside the arena.
  Tile turned(Tile tile, const Card& card) const;
  TileSet turned(const TileSet& set, const Card& card) const;

  View view;
  bool mirrored;
};

/// The slot that a role stands for: of those that hold a card of that role, a ready one, and then the cheapest.
std::optional<int> slot_of(const View& view, Role role);

inline Role role_in(const View& view, int slot) { return view.rules->traits.of_card(view.hand[slot]).role; }

/// Whether the slot holds a card, and is the one that the card's role stands for.
inline bool is_named(const View& view, int slot) {
  return view.hand[slot] != no_card && slot_of(view, role_in(view, slot)) == slot;
}

}  // namespace palestra::clash::ladder
