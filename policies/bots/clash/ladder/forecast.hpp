#pragma once

#include "engine/clash/ladder/game/view.hpp"

namespace palestra::clash::ladder {

/// The battle as far as a view shows it, with the viewer as seat `own`, run on until a tap made now would land.
Battle battle_at_landing(const View& view);

/// As a player would count it from the rival's plays.
float estimate_rival_elixir(const View& view);

}  // namespace palestra::clash::ladder
