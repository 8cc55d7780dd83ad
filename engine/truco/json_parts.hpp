// What the views and records of two players and of pairs have in common. Readers throw, naming the cause.
#pragma once

#include <vector>

#include "engine/json.hpp"
#include "engine/truco/hand.hpp"

namespace palestra::truco {

Seat read_seat(const Json& json, std::string_view name, int seats);
Scores read_scores(const Rules& rules, const Json& json);
/// They join `taken`, which must have none of them.
Cards read_cards(const Json& json, MoveSet& taken);

/// The `moves` of a view, if it has any.
std::vector<Said> read_moves(const Json& view, int seats, int most);
std::string spelt(Said said);
/// Those that `seat` has played. They join `taken`, likewise.
std::vector<Card> cards_played(std::span<const Said> moves, Seat seat, MoveSet& taken);

/// A view's scores are the current ones, so they must include what this hand's envido or flor has paid.
/// `side` is "seat" or "team".
void check_side_bet_was_scored(const Rules& rules, const Scores& scores, const SideBet& bet, std::string_view side);

}  // namespace palestra::truco
