// What a card does as it is played.
#include "engine/clash/ladder/mechanics.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int last_own_row = south_edge - tile_size / 2;

int flight_ticks(const Battle& battle, Seat seat, Vec point, int speed) {
  return speed == 0 ? 0 : length(point - battle.tower(seat, Tower::king).position) / speed;
}

/// The walkers of a formation that is played on the seat's own bank stay on it.
Vec formation_point(const Card& card, const Squad::Member& member, Seat seat, Vec centre) {
  Vec point = seen_by(seat, centre + turned_offset(member.offset, seat, centre));
  if (card.place == Place::own_ground && member.unit->kind != Kind::air && seen_by(seat, centre).y <= last_own_row) {
    point.y = std::min(point.y, last_own_row);
  }
  return seen_by(seat, point);
}

void start_burrowing(Battle& battle, Body& body, int ticks) {
  body.motion = Motion::burrowing;
  body.motion_ticks = ticks;
  body.motion_goal = body.position;
  body.position = battle.tower(body.seat, Tower::king).position;
}

void deploy_troops(Battle& battle, Seat seat, const Card& card, Vec centre) {
  centre.x = std::clamp(centre.x, card.side_margin, arena_size.x - card.side_margin);
  for (const Squad::Member& member : card.spawns.members) {
    const Unit& unit = *member.unit;
    const Vec point = formation_point(card, member, seat, centre);
    const int underground = flight_ticks(battle, seat, inside(point), unit.burrow_speed);
    Body* body =
        add_body(battle, unit, seat, point, member.delay + underground, card.spawns.deploy.value_or(unit.deploy));
    if (body != nullptr && underground > 0) start_burrowing(battle, *body, underground);
  }
}

void cast_spell(Battle& battle, Seat seat, const Card& card, Vec point) {
  const int lands = battle.tick + flight_ticks(battle, seat, point, card.flight_speed);
  int ends = lands;
  Vec end_point = point;
  if (card.blast) {
    add_blast(battle, *card.blast, seat, point, lands);
    ends += card.blast->delay;
  }
  if (card.zone) add_zone(battle, *card.zone, seat, point, lands);
  if (card.strikes) add_marking_effect(battle, {&*card.strikes, seat, lands, point});
  if (card.roll) {
    const Vec forward{0, facing(seat) * tile_size};
    add_marking_effect(battle, {&*card.roll, seat, lands + card.roll->lands_after, point, forward});
    ends = lands + card.roll->lands_after + card.roll->ticks();
    end_point = inside(point + along(forward, card.roll->length));
  }
  add_arrivals(battle, card.delivers, seat, end_point, ends);
}

}  // namespace

void Battle::play(Seat seat, const Card& card, Vec point) {
  deploy_troops(*this, seat, card, inside(point));
  cast_spell(*this, seat, card, inside(point));
}

void Battle::place(Seat seat, const Unit& unit, Vec point) {
  if (Body* body = add_body(*this, unit, seat, point, 0, 0)) body->position = inside(point);
}

}  // namespace palestra::clash::ladder
