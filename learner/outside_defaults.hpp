// The options that an outside environment is trained with, where the user gives none. config/outside/defaults.toml has
// those that are fixed for each kind of game.
#pragma once

#include "engine/ruleset.hpp"

namespace palestra {

/// The `Setting::origin` of each.
inline constexpr std::string_view outside_defaults_origin = "the default for this kind of game";

/// Those that go with the options that are `given`.
config::Settings outside_defaults(const Ruleset& ruleset, const config::Settings& given);

/// Such as "2 agents, each for itself, zero-sum; observations of size 84; a choice among 7 actions".
std::string kind_in_words(const Ruleset& ruleset);

}  // namespace palestra
