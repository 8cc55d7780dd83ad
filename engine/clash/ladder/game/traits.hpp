// What follows from a card set's figures, for players and rewards: roles, and worth in elixir.
#pragma once

#include "engine/clash/ladder/battle.hpp"
#include "engine/clash/ladder/game/roles.hpp"

namespace palestra::clash::ladder {

struct UnitTraits {
  Role role{};
  int damage_rate = 0;
  float worth = 0;     ///< Unhurt: its share of its card's cost.
  float residual = 0;  ///< The part of that which it leaves behind as it dies.
};

/// A spell's damage, summed up.
struct SpellTraits {
  int damage = 0;
  int tower_damage = 0;
  Layers reaches = 0;
  int radius = 0;  ///< For a roll, half its width.
  int length = 0;  ///< Of a roll.
  int delay = 0;   ///< From landing to the middle of its effect.
  int lasts = 0;   ///< From landing to the end of its effect.
};

struct CardTraits {
  Role role{};
  int hp = 0;           ///< Of all its bodies, with their shields.
  int damage_rate = 0;  ///< Likewise.
  Layers targets = 0;
  Layers layer = 0;  ///< Where its main unit can be hurt.
  SpellTraits spell;
};

class Traits {
 public:
  Traits() = default;
  explicit Traits(const CardSet& set);

  /// Not for a tower.
  const UnitTraits& of(const Unit& unit) const { return units_[&unit - set_->units.data()]; }
  const CardTraits& of_card(int card) const { return cards_[card]; }

  /// In elixir, of a body or tower with so many hit points and so much shield left.
  float worth(const Unit& unit, int hp, int shield = 0) const;
  /// The worth of the seat's bodies and towers, less that of its rival's.
  float material_lead(const Battle& battle, Seat seat) const;

 private:
  void price_units();

  const CardSet* set_ = nullptr;
  std::vector<UnitTraits> units_;
  std::vector<CardTraits> cards_;
};

Layers usual_layer(const Unit& unit);

/// From the tick of a card's play to its arrival, for a point as the card's owner sees it.
int flight_ticks(const Card& card, Vec point);

}  // namespace palestra::clash::ladder
