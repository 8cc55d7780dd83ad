// The phases of a frame that follow the plays, in the order that `Battle::run` takes them.
#pragma once

#include "engine/clash/battle.hpp"

namespace palestra::clash {

void choose_targets(Battle& battle);
void walk(Battle& battle);
void push(Battle& battle);

/// These two take HP at once but remove nothing, so bodies that kill each other in one frame both strike.
void attack(Battle& battle);
void fly_shots(Battle& battle);

/// Also drops the shots aimed at the dead, and clears them as targets.
void remove_the_dead(Battle& battle);
void wake_kings(Battle& battle);

/// Sets `over` and `winner`, once the frame counter has risen.
void judge(Battle& battle);

}  // namespace palestra::clash
