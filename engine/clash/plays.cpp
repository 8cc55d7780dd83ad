#include "engine/clash/battle.hpp"

namespace palestra::clash {
namespace {

void deploy(Battle& battle, Seat seat, const Card& card, Vec centre) {
  for (const Vec offset : card.formation) {
    battle.bodies.push_back({.position = over_terrain(centre, centre + offset * facing(seat)),
                             .unit = &card.unit,
                             .hp = card.unit.hp,
                             .active_from = battle.frame + card.unit.deploy_frames,
                             .target = nobody,
                             .seat = static_cast<std::uint8_t>(seat)});
  }
}

/// Straight away from the centre; from the very centre, toward the troop's own end.
void knock_back(Body& troop, Vec centre, int distance) {
  const Vec away = troop.position == centre ? Vec{0, -facing(troop.seat)} : troop.position - centre;
  troop.position = over_terrain(troop.position, troop.position + scale(away, distance));
}

void cast(Battle& battle, Seat seat, const Spell& spell, Vec centre) {
  const auto is_hit = [&](const Body& body) {
    return body.seat != seat && within(body.position - centre, spell.radius + body.unit->radius);
  };
  for (Body& tower : battle.towers()) {
    if (is_hit(tower)) tower.hurt(spell.tower_damage);
  }
  for (Body& troop : battle.troops()) {
    if (!is_hit(troop)) continue;
    troop.hurt(spell.damage);
    if (!troop.unit->resists_knockback) knock_back(troop, centre, spell.knockback);
  }
}

}  // namespace

void Battle::play(Seat seat, int card, Tile tile) {
  forget_sightings();
  const Card& played = rules->cards[card];
  const Vec centre = seen_by(seat, tile.centre());
  if (played.spell) {
    cast(*this, seat, *played.spell, centre);
  } else {
    deploy(*this, seat, played, centre);
  }
}

}  // namespace palestra::clash
