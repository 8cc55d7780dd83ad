// The same view as buildabot.cpp makes of a state, without the JSON between.
#include "engine/clash/phases.hpp"
#include "engine/clash/view.hpp"

namespace palestra::clash {

Tile off_the_water(Tile tile) {
  while (in_water(tile.centre())) tile.row += tile.row < rows / 2 ? -1 : 1;
  return tile;
}

View detect(const View& view, Detection detection) {
  const Rules& rules = view.rules();
  const int drops = view.drops - view.drops % rules.elixir.drops_each;
  View read{.battle = Battle(rules),
            .seat = view.seat,
            .drops = drops,
            .enemy_drops = rules.hide_enemy_elixir ? std::nullopt : std::optional(drops),
            .hand = view.hand,
            .next_card = view.next_card,
            .unready = view.unready};
  read.battle.frame =
      detection.timed ? view.battle.frame : static_cast<int>(std::lround(rules.regulation_frames / 3.0));
  for (BodyIndex index = 0; index < tower_count; ++index) {
    Body& tower = read.battle.bodies[index];
    if (tower.unit != &rules.king_tower) tower.hp = view.battle.bodies[index].hp;
    if (!tower.alive()) tower.active_from = never;
  }
  Random random(derive_seed(detection.seed, view.battle.frame));
  for (const Body& troop : view.battle.troops()) {
    const auto tile = rules.detector.locate(troop.position, random);
    if (!tile) continue;
    read.battle.bodies.push_back({.position = off_the_water(*tile).centre(),
                                  .unit = troop.unit,
                                  .hp = troop.unit->hp,
                                  .target = nobody,
                                  .seat = troop.seat});
  }
  wake_kings(read.battle);
  return read;
}

}  // namespace palestra::clash
