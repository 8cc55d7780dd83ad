#pragma once

#include "policies/catalogue.hpp"
#include "policies/policy.hpp"

namespace palestra {

/// The policy, for its game after that has gained inputs, actions or cards. It ignores the new inputs, and so plays as
/// it did, except that it may try the new actions. Throws, naming the cause, if the game has changed in any other way.
Policy grown_to_fit(const Policy& policy, const Ruleset& ruleset);

/// The variant of the game that the policy was trained for, or "". `game` is the catalogue's entry, not a variant's.
std::string variant_of(const Policy& policy, const GameEntry& game);

}  // namespace palestra
