// What a page needs to draw and name a card or a unit that it has never met. docs/serving.md lists the keys.
#pragma once

#include "engine/clash/ladder/game/options.hpp"
#include "engine/json.hpp"

namespace palestra::clash::ladder {

Json names_that_hold(std::initializer_list<std::pair<const char*, bool>> facts);

/// Not for a tower.
Json write_look(const GameRules& rules, const Unit& unit);
Json write_card(const GameRules& rules, int card);

/// For a lobby: every card, and the named decks.
Json write_collection(const GameRules& rules);

}  // namespace palestra::clash::ladder
