// The phases of a frame that follow the plays, in the order that `Battle::run` takes them.
#pragma once

#include "engine/clash/battle.hpp"

namespace palestra::clash {

/// Moves troops over the terrain for one phase, and then adds the longest of the moves to the odometer.
class Mover {
 public:
  void move(Body& troop, Vec toward) {
    const Vec reached = over_terrain(troop.position, toward);
    longest_ = std::max(longest_, at_most(reached - troop.position));
    troop.position = reached;
  }

  void finish(Battle& battle) const { battle.odometer += longest_; }

 private:
  int longest_ = 0;
};

void choose_targets(Battle& battle);
void walk(Battle& battle);
void push(Battle& battle);

/// These two take HP at once but remove nothing, so bodies that kill each other in one frame both strike. Each
/// returns whether it hurt anything.
bool attack(Battle& battle);
bool fly_shots(Battle& battle);

/// Also drops the shots aimed at the dead, and clears them as targets.
void remove_the_dead(Battle& battle);
void wake_kings(Battle& battle);

/// Sets `over` and `winner`, once the frame counter has risen.
void judge(Battle& battle);

}  // namespace palestra::clash
