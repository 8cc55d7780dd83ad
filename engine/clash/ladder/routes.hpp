#pragma once

#include "engine/clash/arena.hpp"

namespace palestra::clash::ladder {

enum class Destination { left_princess, right_princess, king };

/// The point to walk toward on the cheapest route to an enemy tower, which keeps to the lanes and goes round the other
/// towers. Points and the destination are as the walker's seat sees them.
Vec next_waypoint(Vec from, Destination destination, bool crosses_water);

}  // namespace palestra::clash::ladder
