// Exact values of strategies in Kuhn and Leduc, in chips a hand, by walking the whole tree.
#pragma once

#include <functional>

#include "engine/poker/poker.hpp"

namespace palestra::poker {

/// By choice: fold, call, raise.
using Probabilities = std::array<double, every_move.size()>;

/// How one plays, in either seat. The functions below ask about each information state once at most, and throw
/// `std::invalid_argument` unless the probabilities of its legal moves sum to 1, give or take rounding.
using Strategy = std::function<Probabilities(const View&)>;

/// Every view in which a seat is due. They point to `rules`.
std::vector<View> information_states(const Rules& rules);

/// For each of those views, the place among them of its seat's last one, or -1.
std::vector<int> previous_states(const Rules& rules);

/// Gives `rows[i]` for `views[i]`, such as a network's answers to all the information states in one batch.
Strategy tabulated(std::span<const View> views, std::span<const Probabilities> rows);

Probabilities uniform_strategy(const View& view);

/// What `first` wins from seat 0 against `second` in seat 1.
double expected_value(const Rules& rules, const Strategy& first, const Strategy& second);

/// The most that `seat` can win against `opponent`.
double best_response_value(const Rules& rules, Seat seat, const Strategy& opponent);

/// What a best response wins, averaged over the two seats: half of NashConv, and 0 at an equilibrium.
double exploitability(const Rules& rules, const Strategy& strategy);

}  // namespace palestra::poker
