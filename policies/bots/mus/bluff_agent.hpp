// The bluff agent. It only informs explanations, since the chance of winning already allows for bluffs.
#pragma once

#include "engine/mus/view.hpp"
#include "policies/bots/mus/behaviour_agent.hpp"

namespace palestra::mus {

/// The chance that a bet is a bluff, from a player who before betting was weak with chance `weak_share`.
double bluff_chance(const Habits& bettor, double weak_share);

/// The share of sampled worlds in which the rival whose bet is waiting has a weak hand.
double weak_share_of_bettor(const View& view, Random& random);

}  // namespace palestra::mus
