// What a record's start and a view have in common. Readers throw, naming the cause.
#pragma once

#include <span>
#include <vector>

#include "engine/json.hpp"
#include "engine/mus/cards.hpp"
#include "engine/mus/seating.hpp"

namespace palestra::mus {

Seat read_seat(const Json& json, std::string_view name);
/// Each is below `limit`.
Scores read_scores(const Json& json, std::string_view name, int limit);
/// From `fewest` to `most` cards, none of them among `taken`, which they join.
std::vector<Card> read_cards(const Json& json, std::string_view name, int fewest, int most, CardSet& taken);
Json write_cards(std::span<const Card> cards);

}  // namespace palestra::mus
