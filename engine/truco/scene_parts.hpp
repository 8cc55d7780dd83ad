// What the scenes of two players and of pairs have in common.
#pragma once

#include <vector>

#include "engine/json.hpp"
#include "engine/truco/bets.hpp"

namespace palestra::truco {

using Lines = std::vector<std::string>;

/// Where a line of text has the seat's name.
std::string who(Seat seat);
Json team_or_null(Team team);
/// Those of `cards` that are `among` these, in order.
Lines names_of(std::span<const Card> cards, MoveSet among = MoveSet::every_card());

/// The `unplayed` cards that prove a flor or an envido. If several would do, the fewest.
Lines cards_to_show(const Cards& dealt, MoveSet unplayed, bool flor);
/// `shown` is by seat.
void add_shown_news(std::span<const Lines> shown, Lines& news);

Json write_side_bet(const SideBet& bet);
std::string side_bet_news(const SideBet& bet, const std::string& winner);
/// The call that awaits an answer, if any, and what it puts at stake. A falta is valued for its caller.
Json write_waiting_call(const Rules& rules, const Scores& scores, const SideBet& bet, const TrucoBet& truco,
                        Seat caller);

}  // namespace palestra::truco
