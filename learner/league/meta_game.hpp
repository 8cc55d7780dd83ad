// The game whose moves are players: each side picks one, and they play.
#pragma once

#include <cstddef>
#include <vector>

namespace palestra {

/// [players, players]: the row's against the column.
template <class T>
using PairTable = std::vector<std::vector<T>>;

/// A mixture of the players that wins at least half against each of them. `win_rates` has a half on its diagonal.
std::vector<double> nash_mixture(const PairTable<double>& win_rates);

/// Rings in which each beats the next, and the last the first: the shortest through each win, each once, the shortest
/// first.
std::vector<std::vector<std::size_t>> cycles_in(const PairTable<bool>& beats);

}  // namespace palestra
