#include "engine/poker/exact.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <ranges>

#include <nlohmann/json.hpp>

namespace palestra::poker {
namespace {

/// A position, and the probability that the deal and the strategies being followed lead to it.
struct World {
  Poker game;
  double weight;
};

using Worlds = std::vector<World>;
using Table = std::map<View, Probabilities>;

Worlds every_deal(const Rules& rules) {
  const int size = rules.deck_size();
  const double weight = 1.0 / (size * (size - 1) * (size - 2));
  Worlds worlds;
  for (Card first = 0; first < size; ++first) {
    for (Card second = 0; second < size; ++second) {
      for (Card board = 0; board < size; ++board) {
        if (first == second || board == first || board == second) continue;
        worlds.push_back({Poker(rules, Deal{{first, second}, board}), weight});
      }
    }
  }
  return worlds;
}

Poker after(Poker game, Move move) {
  game.play(game.due().first(), move);
  return game;
}

/// Each view, and its seat's last one.
using Views = std::map<View, std::optional<View>>;

void collect_views(const Poker& game, std::array<std::optional<View>, 2> last, Views& views) {
  for (const Seat seat : game.due()) {
    const View view = game.view(seat);
    views[view] = std::exchange(last[seat], view);
    for (const Move move : every_move) {
      if (view.allows(move)) collect_views(after(game, move), last, views);
    }
  }
}

Views every_view(const Rules& rules) {
  Views views;
  for (const World& world : every_deal(rules)) collect_views(world.game, {}, views);
  return views;
}

/// Rescaled to sum to 1 exactly, since a network's are single-precision.
Probabilities checked(const View& view, Probabilities row) {
  double sum = 0;
  for (std::size_t choice = 0; choice < row.size(); ++choice) {
    if (!view.allows(every_move[choice])) row[choice] = 0;
    sum += row[choice];
  }
  if (std::isnan(sum) || std::abs(sum - 1) > 1e-4 || std::ranges::min(row) < 0) {
    throw std::invalid_argument("the strategy is not a distribution over the legal moves of " +
                                to_line(Poker::write_view(view)));
  }
  for (double& probability : row) probability /= sum;
  return row;
}

/// Adds the strategy's answer to each of the seat's information states.
void add_answers(const Rules& rules, Seat seat, const Strategy& strategy, Table& table) {
  for (const View& view : information_states(rules)) {
    if (view.seat == seat) table[view] = checked(view, strategy(view));
  }
}

double value_of_worlds(const Worlds& worlds, Seat seat, const Table& table);

/// For worlds that `seat` cannot tell apart. Where the table has no answer, `seat` makes the best move.
double value_of_state(const Worlds& worlds, Seat seat, const Table& table) {
  const Poker& any = worlds.front().game;
  double total = 0;
  if (any.due().empty()) {
    for (const World& world : worlds) total += world.weight * world.game.earned(seat);
    return total;
  }
  const Seat mover = any.due().first();
  const bool responding = !table.contains(any.view(mover));
  double best = std::numeric_limits<double>::lowest();
  for (const Move move : every_move) {
    if (!any.view(mover).allows(move)) continue;
    Worlds next;
    for (const auto& [game, weight] : worlds) {
      const double chance = responding ? 1 : table.at(game.view(mover))[static_cast<int>(move)];
      next.push_back({after(game, move), weight * chance});
    }
    const double value = value_of_worlds(next, seat, table);
    best = std::max(best, value);
    total += value;
  }
  return responding ? best : total;
}

double value_of_worlds(const Worlds& worlds, Seat seat, const Table& table) {
  std::map<View, Worlds> by_view;
  for (const World& world : worlds) by_view[world.game.view(seat)].push_back(world);
  double total = 0;
  for (const auto& [view, alike] : by_view) total += value_of_state(alike, seat, table);
  return total;
}

}  // namespace

std::vector<View> information_states(const Rules& rules) {
  const Views views = every_view(rules);
  return {std::views::keys(views).begin(), std::views::keys(views).end()};
}

std::vector<int> previous_states(const Rules& rules) {
  const Views views = every_view(rules);
  std::vector<int> places;
  places.reserve(views.size());
  for (const auto& [view, last] : views)
    places.push_back(last ? static_cast<int>(std::distance(views.begin(), views.find(*last))) : -1);
  return places;
}

Strategy tabulated(std::span<const View> views, std::span<const Probabilities> rows) {
  if (views.size() != rows.size()) throw std::invalid_argument("a strategy's table needs one row for each view");
  // Equal rules may live at two addresses, so the keys leave the pointer out.
  const auto key_of = [](View view) {
    view.rules = nullptr;
    return view;
  };
  Table table;
  for (std::size_t i = 0; i < views.size(); ++i) table[key_of(views[i])] = rows[i];
  return [table = std::move(table), key_of](const View& view) { return table.at(key_of(view)); };
}

Probabilities uniform_strategy(const View& view) {
  const auto allowed = [&](Move move) { return view.allows(move); };
  const double share = 1.0 / static_cast<double>(std::ranges::count_if(every_move, allowed));
  Probabilities row;
  std::ranges::transform(every_move, row.begin(), [&](Move move) { return allowed(move) ? share : 0; });
  return row;
}

double expected_value(const Rules& rules, const Strategy& first, const Strategy& second) {
  Table table;
  add_answers(rules, 0, first, table);
  add_answers(rules, 1, second, table);
  return value_of_worlds(every_deal(rules), 0, table);
}

double best_response_value(const Rules& rules, Seat seat, const Strategy& opponent) {
  Table table;
  add_answers(rules, 1 - seat, opponent, table);
  return value_of_worlds(every_deal(rules), seat, table);
}

double exploitability(const Rules& rules, const Strategy& strategy) {
  return (best_response_value(rules, 0, strategy) + best_response_value(rules, 1, strategy)) / 2;
}

}  // namespace palestra::poker
