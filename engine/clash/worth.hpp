#pragma once

#include "engine/clash/battle.hpp"

namespace palestra::clash {

/// What a seat's standing towers and troops are worth, in elixir, less the enemy's. `tactician` plays for it, and the
/// shaping reward follows it.
double material_lead(const Battle& battle, Seat seat);

}  // namespace palestra::clash
