#pragma once

#include "policies/adaptation.hpp"
#include "policies/contestant.hpp"
#include "policies/policy_player.hpp"

namespace palestra {

/// How a policy draws its moves, at its level and in its style. Throws `UsageError` if the game lacks the style, or if
/// the contestant is adaptive and no `adaptation` is given.
Sampling sampling_of(const Contestant& contestant, const GameEntry& game, const Ruleset& ruleset,
                     const std::optional<Adaptation>& adaptation = std::nullopt);

/// For whatever has nowhere to keep an `Adaptation`: throws `UsageError` if the contestant is adaptive.
void expect_fixed_level(const Contestant& contestant);

}  // namespace palestra
