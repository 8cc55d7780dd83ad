#include "engine/clash/ladder/game/roles.hpp"

namespace palestra::clash::ladder {
namespace {

// Hit points at level 11.
constexpr int light = 450;
constexpr int sturdy = 2'500;
constexpr int heavy = 4'500;

constexpr int high_damage_rate = 300;
constexpr int fast = 2 * tile_size / ticks_per_second;
constexpr int siege_range = 10 * tile_size;
constexpr int long_range = 6'500;
constexpr int melee_range = 2 * tile_size;

bool hits_many(const Unit& unit) { return unit.splash || unit.pierce || unit.chain; }

Role role_of_building(const Unit& unit) {
  if (unit.targets == 0) return Role::spawner;
  if (unit.range >= siege_range) return Role::siege;
  if (unit.heat) return Role::heating_defence;
  return (unit.targets & layer::air) != 0 ? Role::defence : Role::ground_defence;
}

Role role_of_building_hunter(const Unit& unit) {
  if (unit.kind == Kind::air) return unit.hp >= sturdy ? Role::air_tank : Role::air_raider;
  if (unit.charge) return Role::ram;
  if (unit.hp >= sturdy) return unit.hp >= heavy ? Role::heavy_tank : Role::tank;
  return unit.speed >= fast || unit.one_shot ? Role::raider : Role::light_tank;
}

Role role_of_flier(const Unit& unit) {
  if (hits_many(unit)) return Role::air_splash;
  return unit.hp < light ? Role::air_swarm : Role::air_single;
}

Role role_of_melee(const Unit& unit) {
  if (unit.hp < light) return Role::swarm;
  if (unit.hp >= sturdy) return Role::heavy_melee;
  if (hits_many(unit)) return Role::melee_splash;
  if (unit.charge) return Role::charger;
  if (unit.dash) return Role::dasher;
  return damage_rate(unit) >= high_damage_rate ? Role::melee_damage : Role::melee_tank;
}

Role role_of_ranged(const Unit& unit) {
  if (unit.range >= long_range) return Role::long_range;
  if (unit.hit.stun > 0 || unit.hit.slow.ticks > 0) return Role::ranged_control;
  if (hits_many(unit)) return Role::ranged_splash;
  return unit.hp < light ? Role::light_ranged : Role::ranged;
}

Role role_of_spell(const Card& card) {
  constexpr int light_cost = 3;
  constexpr int heavy_cost = 5;
  if (card.roll || card.place == Place::own_ground) return Role::rolling_spell;
  if (!card.delivers.members.empty()) return Role::dropping_spell;
  if (card.zone && !card.zone->raises.members.empty()) return Role::raising_spell;
  if (card.zone && card.zone->pull > 0) return Role::pulling_spell;
  if (card.zone && card.zone->pulses > 1) return Role::lingering_spell;
  const int stun = std::max(card.blast ? card.blast->hit.stun : 0, card.strikes ? card.strikes->hit.stun : 0);
  if (stun > ticks_per_second) return Role::stunning_spell;
  if (card.cost <= light_cost) return Role::light_spell;
  return card.cost >= heavy_cost ? Role::heavy_spell : Role::medium_spell;
}

}  // namespace

int damage_rate(const Unit& unit) {
  if (unit.targets == 0) return 0;
  if (unit.one_shot) return unit.hit.damage / 2;
  std::int64_t blow = unit.heat ? std::ranges::max(unit.heat->damage) : unit.hit.damage;
  blow *= unit.bolts;
  if (unit.pierce) blow *= std::max<std::int64_t>(1, std::ssize(unit.pierce->turns) / 2);  // about half of a fan hits
  constexpr std::int64_t most = 100'000'000;
  return static_cast<int>(std::min(most, blow * ticks_per_second * full_rate / unit.hit_clock));
}

const Unit& main_unit(const Squad& squad) {
  return *std::ranges::max_element(squad.members, {}, [](const Squad::Member& one) { return one.unit->hp; })->unit;
}

Role role_of(const Unit& unit) {
  if (unit.burrow_speed > 0) return Role::burrower;
  if (!unit.is_troop()) return role_of_building(unit);
  if ((unit.targets & layer::troops) == 0) return role_of_building_hunter(unit);
  if (unit.one_shot) return Role::spirit;
  if (unit.brood) return Role::summoner;
  if (unit.kind == Kind::air) return role_of_flier(unit);
  return unit.range <= melee_range ? role_of_melee(unit) : role_of_ranged(unit);
}

Role role_of(const Card& card) {
  if (card.is_spell()) return role_of_spell(card);
  const Role role = role_of(main_unit(card.spawns));
  if (role == Role::swarm && card.cost <= 2) return Role::cycle;
  const bool is_sturdy_melee = role == Role::melee_damage || role == Role::melee_tank;
  return is_sturdy_melee && card.spawns.members.size() > 1 ? Role::squad : role;
}

}  // namespace palestra::clash::ladder
