// A decision, in words and figures. docs/mus.md lists the keys.
#pragma once

#include "engine/json.hpp"
#include "policies/bots/mus/orchestrator.hpp"

namespace palestra::mus {

/// For a move that rests on the bot's own cards alone.
void explain_by_cards(const View& view, const Move& move, Json& reasons);

/// It draws from `random` only to consult the bluff agent.
void explain_bet(const View& view, const Deliberation& deliberation, bool all_agents, Random& random, Json& reasons);

}  // namespace palestra::mus
