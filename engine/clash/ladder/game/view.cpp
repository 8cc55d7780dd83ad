#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {
namespace {

SeenBody seen(const Body& body, Seat viewer, int tick) {
  const bool asleep = body.active_from == never;
  return {.unit = body.unit,
          .side = body.seat == viewer ? own : enemy,
          .position = seen_by(viewer, body.motion == Motion::burrowing ? body.motion_goal : body.position),
          .hp = std::max(0, body.hp),
          .shield = body.shield,
          .step = body.motion == Motion::burrowing ? Vec{} : body.step * facing(viewer),
          .active_in = asleep ? never : std::max(0, body.active_from - tick),
          .stunned_for = std::max(0, body.stunned_until - tick),
          .run_up = body.unit->charge ? std::min(body.run_up, body.unit->charge->run_up) : 0,
          .target = body.engaged ? body.target : nobody};
}

void see_bodies(const Battle& battle, View& view) {
  std::array<BodyIndex, max_bodies> places;
  const auto add = [&](BodyIndex index) {
    places[index] = view.bodies.size();
    view.bodies.push_back(seen(battle.bodies[index], view.seat, battle.tick));
  };
  for (const Seat owner : {view.seat, enemy_of(view.seat)}) {
    for (const Tower which : {Tower::left, Tower::right, Tower::king}) add(tower_index(owner, which));
  }
  for (const Seat owner : {view.seat, enemy_of(view.seat)}) {
    for (BodyIndex index = tower_count; index < battle.bodies.size(); ++index) {
      const Body& body = battle.bodies[index];
      if (body.seat != owner) continue;
      places[index] = nobody;
      if (body.alive() && (owner == view.seat || body.motion != Motion::burrowing)) add(index);
    }
  }
  for (SeenBody& body : view.bodies) {
    if (body.target != nobody) body.target = places[body.target];
  }
}

void see_plays(const Match& match, Seat owner, View& view) {
  const auto is_secret = [&](const Play& play) {
    return owner != view.seat && view.rules->traits.of_card(play.card).role == Role::burrower &&
           view.tick <= play.tick + flight_ticks(view.rules->card(play.card), seen_by(owner, play.point));
  };
  const Plays& all = match.plays(owner);
  auto too_old = all.size() - std::ranges::count_if(all, is_secret) - plays_shown;
  for (const Play& play : all) {
    if (is_secret(play) || too_old-- > 0) continue;
    view.plays[owner == view.seat ? own : enemy].push_back({play.card, seen_by(view.seat, play.point), play.tick});
  }
}

}  // namespace

View::View(const GameRules& game_rules) : rules(&game_rules), play_delay(game_rules.play_delay) {
  for (const Seat side : {own, enemy}) {
    for (const Tower which : {Tower::left, Tower::right, Tower::king}) {
      const Unit& unit = which == Tower::king ? rules->set->king : rules->set->princess;
      bodies.push_back({.unit = &unit,
                        .side = side,
                        .position = seen_by(side, tower_centres[static_cast<int>(which)]),
                        .hp = unit.hp,
                        .active_in = which == Tower::king ? never : 0});
    }
  }
}

View::View(const GameRules& game_rules, const Match& match, Seat viewer)
    : rules(&game_rules),
      seat(viewer),
      tick(match.battle().tick),
      play_delay(match.play_delay()),
      elixir(match.player(viewer).elixir),
      hand(match.player(viewer).hand),
      next_card(match.player(viewer).queue.front()),
      taps(match.player(viewer).taps) {
  see_bodies(match.battle(), *this);
  for (const Seat owner : {0, 1}) see_plays(match, owner, *this);
}

Obstacles View::obstacles() const {
  Obstacles all;
  for (const Tower which : {Tower::left, Tower::right}) {
    if (tower(enemy, which).hp == 0) all.open_lane(which);
  }
  for (const SeenBody& body : bodies) {
    if (body.hp > 0) all.add(*body.unit, body.position);
  }
  return all;
}

void View::wake_king_if_provoked(Seat side) {
  SeenBody& king = bodies[tower_index(side, Tower::king)];
  if (king.hp < king.unit->hp || tower(side, Tower::left).hp == 0 || tower(side, Tower::right).hp == 0)
    king.active_in = 0;
}

void View::unready_unplayable_slots() {
  const Obstacles all = obstacles();
  for (int slot = 0; slot < hand_size; ++slot) {
    ready[slot] = ready[slot] && hand[slot] != no_card && card_in(slot).cost * rules->one_elixir <= elixir &&
                  all.legal_tiles(card_in(slot)).size() > 0;
  }
}

bool View::is_live_spell(Seat side, const Play& play) const {
  const Card& card = rules->card(play.card);
  return card.is_spell() && tick <= play.tick + flight_ticks(card, seen_by(side, play.point)) +
                                        rules->traits.of_card(play.card).spell.lasts;
}

}  // namespace palestra::clash::ladder
