#pragma once

#include "engine/outside/name.hpp"
#include "policies/catalogue.hpp"

namespace palestra {

/// Makes players of `python:MODULE:FUNCTION`, a function of the observation and the mask. They share one host, which
/// starts with the first of them. They throw `FatalError` if the function raises an exception or makes an illegal move.
BotMaker function_player_maker(const OutsideName& name);

}  // namespace palestra
