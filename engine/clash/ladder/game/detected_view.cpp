#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

void assume_the_rest(View& view, std::optional<int> tick) {
  view.estimated = true;
  view.timed = tick.has_value();
  view.tick = tick.value_or(view.rules->regular_ticks / 3);
  for (const Seat side : {own, enemy}) view.wake_king_if_provoked(side);
  for (BodyIndex index = tower_count; index < view.bodies.size(); ++index) {
    SeenBody& body = view.bodies[index];
    body.hp = body.unit->hp;
    body.shield = body.unit->shield;
    body.step = {0, facing(body.side) * body.unit->speed / 2};  // it may be walking, or not
  }
}

View detect(const View& view, Detection detection) {
  const GameRules& rules = *view.rules;
  View read(rules);
  read.seat = view.seat;
  read.play_delay = view.play_delay;
  read.elixir = view.elixir - view.elixir % rules.one_elixir;
  read.hand = view.hand;
  read.ready = view.ready;
  read.next_card = view.next_card;
  for (const Seat side : {own, enemy}) {
    for (const Tower which : {Tower::left, Tower::right}) {
      read.bodies[tower_index(side, which)].hp = view.tower(side, which).hp;
    }
  }
  Random random(derive_seed(detection.seed, view.tick));
  for (const SeenBody& body : view.units()) {
    if (const auto tile = rules.detector.locate(body.position, random)) {
      read.bodies.push_back({.unit = body.unit, .side = body.side, .position = tile->centre(), .hp = 0});
    }
  }
  assume_the_rest(read, detection.timed ? std::optional(view.tick) : std::nullopt);
  return read;
}

}  // namespace palestra::clash::ladder
