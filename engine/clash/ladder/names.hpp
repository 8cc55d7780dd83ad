// Finds things by the names that people type: in any letter case, with or without dots, spaces, hyphens and
// underscores. Each function throws `UsageError`, with the nearest names for a wrong one.
#pragma once

#include <span>
#include <string_view>

#include "engine/clash/ladder/rules.hpp"

namespace palestra::clash::ladder {

/// The form in which names are compared.
std::string plain_name(std::string_view name);

/// A place in `CardSet::cards`.
int find_card(const CardSet& set, std::string_view name);
const Unit& find_unit(const CardSet& set, std::string_view name);
const Deck& find_deck(std::span<const NamedDeck> decks, std::string_view name);

/// Refuses a repeat, and any count but eight.
Deck make_deck(const CardSet& set, std::span<const std::string> cards);

}  // namespace palestra::clash::ladder
