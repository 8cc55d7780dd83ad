#pragma once

#include "engine/vector_env.hpp"

namespace palestra {

/// Plays each turn by a uniform draw from its masks, for an environment whose choices take no target. A continuous
/// component is drawn from −1 to 1.
void play_uniformly(VectorEnv& env, std::span<const Turn> turns);

}  // namespace palestra
