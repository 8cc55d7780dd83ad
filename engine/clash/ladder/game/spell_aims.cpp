// Where a spell's damage is worth most, judged without running the battle.
#include "engine/clash/ladder/game/aims.hpp"

namespace palestra::clash::ladder {
namespace {

/// The first of a crowd stand for the rest.
constexpr int most_victims = 24;
/// Only so many, the towers among them, are tried in pairs.
constexpr int most_paired = 8;
/// Damage that does not kill is worth less: the victim fights on at full strength.
constexpr float wounding = 0.6F;

struct Victim {
  Vec position;
  int reach;  ///< From the spell's centre, or from the line of its roll.
  float worth;
  bool is_tower;
};
using Victims = FixedList<Victim, most_victims>;

Victims victims_of(const View& view, int card) {
  const Traits& traits = view.rules->traits;
  const SpellTraits& spell = traits.of_card(card).spell;
  Victims victims;
  for (const SeenBody& body : view.bodies) {
    if (body.side != enemy || body.hp == 0 || (usual_layer(*body.unit) & spell.reaches) == 0 || victims.full())
      continue;
    const bool is_tower = body.unit->kind == Kind::tower;
    if (is_tower && body.active_in == never) continue;  // it would only wake the king
    const int damage = is_tower ? spell.tower_damage : spell.damage;
    const int hp = body.shield > 0 ? body.hp : body.hp - damage;
    const float lost = traits.worth(*body.unit, body.hp, body.shield) -
                       traits.worth(*body.unit, hp, std::max(0, body.shield - damage));
    const int lead = view.play_delay + spell.delay + flight_ticks(view.rules->card(card), body.position);
    victims.push_back({position_after(body, lead), spell.radius + (is_tower ? tile_size : body.unit->radius),
                       hp > 0 && !is_tower ? wounding * lost : lost, is_tower});
  }
  return victims;
}

/// 1 or 0, with no branch on the victim, which a processor could not predict.
int hits(const Victim& victim, Vec point, const SpellTraits& spell) {
  const Vec apart = victim.position - point;
  if (spell.length == 0) return int{within(apart, victim.reach)};
  return int{std::abs(apart.x) <= victim.reach} & int{apart.y >= -tile_size / 2} &
         int{apart.y <= spell.length + tile_size};
}

}  // namespace

SpellAims aim_spell(const View& view, int card) {
  const SpellTraits& spell = view.rules->traits.of_card(card).spell;
  const Victims victims = victims_of(view, card);
  const int last_y = view.rules->card(card).place == Place::own_ground ? south_edge - 1 : arena_size.y;
  SpellAims aims;
  const auto consider = [&](Vec point) {
    point = Tile::at({point.x, std::min(point.y, last_y)}).centre();
    float worth = 0;
    int towers = 0;
    for (const Victim& victim : victims) {
      const int hit = hits(victim, point, spell);
      worth += static_cast<float>(hit) * victim.worth;
      towers += hit & int{victim.is_tower};
    }
    if (worth > aims.best.worth) aims.best = {point, worth};
    if (towers > 0 && worth > aims.best_with_tower.worth) aims.best_with_tower = {point, worth};
  };
  const Vec run_up{0, spell.length > 0 ? 3 * tile_size / 2 : 0};
  for (const Victim& victim : victims) consider(victim.position - run_up);
  for (int second = 1; second < std::min(victims.size(), most_paired); ++second) {
    for (int first = 0; first < second; ++first) {
      const Vec a = victims[first].position;
      const Vec b = victims[second].position;
      if (!within(a - b, victims[first].reach + victims[second].reach + spell.length)) continue;
      consider(Vec{(a.x + b.x) / 2, spell.length > 0 ? std::min(a.y, b.y) : (a.y + b.y) / 2} - run_up);
    }
  }
  return aims;
}

}  // namespace palestra::clash::ladder
