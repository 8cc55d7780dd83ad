// When the bots make a sign, and which. None makes more than one in a hand.
#pragma once

#include "engine/mus/view.hpp"

namespace palestra::mus {

/// Half of the times that the partner looks, any true sign, whoever else does.
Sign careless_sign(const View& view, Random& random);

/// The most telling true sign, when the partner looks. One who is `discreet` also waits until no rival does.
Sign sign_to_partner(const View& view, bool discreet);

}  // namespace palestra::mus
