#include "engine/clash/ladder/game/traits.hpp"

#include <cmath>

namespace palestra::clash::ladder {
namespace {

// In elixir. A king's hit points count for less than a princess's, as few matches reach it.
constexpr float princess_hp_worth = 24;
constexpr float king_hp_worth = 16;
constexpr float standing_tower_worth = 8;

/// For a unit that no card plays, elixir for each point of strength: a Knight's 3 for about 545.
constexpr float worth_of_strength = 0.0045F;
constexpr float largest_residual = 0.6F;

/// By Lanchester's square law, equal sums of this make an even fight.
float strength(const Unit& unit) {
  constexpr int least_rate = 30;
  return std::sqrt(static_cast<float>(unit.hp + unit.shield) *
                   static_cast<float>(std::max(least_rate, damage_rate(unit))));
}

int capped(std::int64_t amount) { return static_cast<int>(std::min<std::int64_t>(amount, 100'000'000)); }

void add_hits(SpellTraits& spell, const Hit& hit, std::int64_t times) {
  spell.damage = capped(spell.damage + hit.damage * times);
  spell.tower_damage = capped(spell.tower_damage + hit.tower_damage * times);
  if (hit.damage > 0) spell.reaches |= hit.reaches;
}

void add_strikes(SpellTraits& spell, const Strikes& strikes) {
  const bool hits_again = strikes.pick == Strikes::Pick::everyone;
  add_hits(spell, strikes.by_crowd.empty() ? strikes.hit : strikes.by_crowd.front().hit,
           hits_again ? std::ssize(strikes.times) : 1);
  add_hits(spell, strikes.late_hit, std::ssize(strikes.hurts_after));
  spell.radius = strikes.radius;
  spell.delay = strikes.times.front();
  spell.lasts = strikes.times.back() + (strikes.hurts_after.empty() ? 0 : strikes.hurts_after.back());
}

SpellTraits spell_of(const Card& card) {
  SpellTraits spell;
  if (const auto& zone = card.zone) {
    add_hits(spell, zone->hit, zone->pulses);
    spell.radius = zone->radius;
    spell.delay = zone->delay + zone->ticks / 4;
    spell.lasts = zone->delay + zone->ticks;
  }
  if (const auto& blast = card.blast) {
    add_hits(spell, blast->hit, blast->waves);
    spell.radius = blast->radius;
    spell.delay = blast->delay;
    spell.lasts = std::max(spell.lasts, blast->delay + blast->gap * (blast->waves - 1));
  }
  if (const auto& roll = card.roll) {
    add_hits(spell, roll->hit, 1);
    spell.radius = roll->width / 2;
    spell.length = roll->length;
    spell.delay = roll->lands_after;
    spell.lasts = roll->lands_after + roll->ticks();
  }
  if (card.strikes) add_strikes(spell, *card.strikes);
  return spell;
}

CardTraits traits_of(const Card& card) {
  CardTraits traits{.role = role_of(card), .spell = spell_of(card)};
  const Squad& squad = card.is_spell() ? card.delivers : card.spawns;
  for (const Squad::Member& member : squad.members) {
    traits.hp = capped(std::int64_t{traits.hp} + member.unit->hp + member.unit->shield);
    traits.damage_rate = capped(std::int64_t{traits.damage_rate} + damage_rate(*member.unit));
    traits.targets |= member.unit->targets;
  }
  if (!squad.members.empty()) traits.layer = usual_layer(main_unit(squad));
  return traits;
}

}  // namespace

Layers usual_layer(const Unit& unit) {
  if (unit.kind == Kind::air) return layer::air;
  return unit.kind == Kind::ground ? layer::ground : layer::structure;
}

int flight_ticks(const Card& card, Vec point) {
  const int speed = card.is_spell() ? card.flight_speed : card.spawns.members.front().unit->burrow_speed;
  return speed == 0 ? 0 : length(point - tower_centres[static_cast<int>(Tower::king)]) / speed;
}

Traits::Traits(const CardSet& set) : set_(&set), units_(set.units.size()), cards_(set.cards.size()) {
  std::ranges::transform(set.cards, cards_.begin(), traits_of);
  std::ranges::transform(set.units, units_.begin(), [](const Unit& unit) {
    return UnitTraits{role_of(unit), damage_rate(unit), worth_of_strength * strength(unit)};
  });
  price_units();
}

/// A unit that several cards play is worth the most that any pays for it.
void Traits::price_units() {
  std::vector<float> paid(units_.size());
  for (std::size_t index = 0; index < cards_.size(); ++index) {
    const Card& card = set_->cards[index];
    if (card.is_spell() && cards_[index].spell.damage > 0) continue;
    const Squad& squad = card.is_spell() ? card.delivers : card.spawns;
    float total = 0;
    for (const Squad::Member& member : squad.members) total += strength(*member.unit);
    for (const Squad::Member& member : squad.members) {
      float& price = paid[member.unit - set_->units.data()];
      price = std::max(price, static_cast<float>(card.cost) * strength(*member.unit) / total);
    }
  }
  for (std::size_t index = 0; index < units_.size(); ++index) {
    if (paid[index] > 0) units_[index].worth = paid[index];
  }
  for (std::size_t index = 0; index < units_.size(); ++index) {
    float left = 0;
    for (const Squad::Member& member : set_->units[index].leaves_behind.members) left += of(*member.unit).worth;
    units_[index].residual = std::min(left, largest_residual * units_[index].worth);
  }
}

float Traits::worth(const Unit& unit, int hp, int shield) const {
  if (hp <= 0) return 0;
  const float share = static_cast<float>(hp + shield) / static_cast<float>(unit.hp + unit.shield);
  if (unit.kind == Kind::tower) {
    return standing_tower_worth + share * (&unit == &set_->king ? king_hp_worth : princess_hp_worth);
  }
  const UnitTraits& traits = of(unit);
  return traits.residual + (traits.worth - traits.residual) * share;
}

/// Each side is summed apart, so that the two seats' leads are exact opposites.
float Traits::material_lead(const Battle& battle, Seat seat) const {
  std::array<float, 2> sums{};
  for (const Body& body : battle.bodies) sums[body.seat] += worth(*body.unit, body.hp, body.shield);
  for (const Arrival& arrival : battle.arrivals) sums[arrival.seat] += of(*arrival.unit).worth;
  return sums[seat] - sums[enemy_of(seat)];
}

}  // namespace palestra::clash::ladder
