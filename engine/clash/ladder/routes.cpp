// Dijkstra's algorithm over half-tile cells, run once for the left half's routes. The right half's mirror them.
#include "engine/clash/ladder/routes.hpp"

#include <array>

#include "engine/clash/ladder/battle.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int cell_size = tile_size / 2;
constexpr int cell_columns = 2 * columns;
constexpr int cell_rows = 2 * rows;
constexpr int cells = cell_columns * cell_rows;
constexpr int lane_cost = 5;
constexpr int field_cost = 8;
constexpr int tower_cost = 50;
constexpr int water_cost = 1'000;  ///< Finite, so that a troop on the very bank has a route too.
constexpr int straight_weight = 10;
constexpr int diagonal_weight = 14;
constexpr int cells_ahead = 2;

constexpr Vec centre_of(int cell) {
  return {cell % cell_columns * cell_size + cell_size / 2, cell / cell_columns * cell_size + cell_size / 2};
}

constexpr int cell_at(Vec point) {
  // A point between two columns is in the outer one.
  return std::min(point.y / cell_size, cell_rows - 1) * cell_columns + std::max(point.x - 1, 0) / cell_size;
}

/// On the way to the king, the princess in front of him has fallen.
int cost_of(Vec point, bool to_king, bool crosses_water) {
  if (in_water(point)) return crosses_water ? field_cost : water_cost;
  const Vec folded{std::min(point.x, arena_size.x - point.x), std::min(point.y, arena_size.y - point.y)};
  const int from_princess = at_least(folded - tower_centres[0]);
  const int from_king = at_least(folded - tower_centres[2]);
  if (band_of(point) == Band::river) return std::abs(folded.x - west_bridge) < cell_size ? lane_cost : field_cost;
  const bool at_home = point.y < south_edge;
  if ((from_princess < 1'000 && at_home) || (from_king < 1'500 && (at_home || !to_king))) return tower_cost;
  const bool up_lane = spans(west_bridge, folded.x) && folded.y > 2'500;
  const bool across_lane = folded.x > west_bridge && std::abs(folded.y - 3'500) < 1'000;
  return up_lane || across_lane || from_princess < 1'500 || from_king < 2'000 ? lane_cost : field_cost;
}

class Route {
 public:
  Route(bool to_king, bool crosses_water) {
    const Vec goal = seen_by(1, tower_centres[static_cast<int>(to_king ? Tower::king : Tower::right)]);
    std::array<int, cells> cost{};
    for (int cell = 0; cell < cells; ++cell) cost[cell] = cost_of(centre_of(cell), to_king, crosses_water);
    const std::array<int, cells> next = search(cost, goal);
    for (int cell = 0; cell < cells; ++cell) {
      int ahead = cell;
      for (int i = 0; i < cells_ahead && ahead != arrived; ++i) ahead = next[ahead];
      waypoints_[cell] = ahead == arrived ? goal : centre_of(ahead);
    }
  }

  Vec from(Vec point) const { return waypoints_[cell_at(point)]; }

 private:
  static constexpr int arrived = -1;

  /// Each cell's next one. Near the tower a troop walks straight at it.
  static std::array<int, cells> search(const std::array<int, cells>& cost, Vec goal) {
    constexpr int near = 2'500;
    std::array<int, cells> next{};
    std::array<int, cells> total{};
    FixedList<std::int64_t, 9 * cells> heap;  // the negated total and cell, so that the least comes first
    int open = 0;
    const auto reach = [&](int cell, int sum, int via) {
      total[cell] = sum;
      next[cell] = via;
      if (open == heap.size()) heap.push_back(0);
      heap[open++] = -(std::int64_t{sum} * cells + cell);
      std::push_heap(heap.begin(), heap.begin() + open);
    };
    total.fill(never);
    for (int cell = 0; cell < cells; ++cell) {
      if (within(centre_of(cell) - goal, near)) reach(cell, 0, arrived);
    }
    while (open > 0) {
      std::pop_heap(heap.begin(), heap.begin() + open--);
      const int cell = static_cast<int>(-heap[open] % cells);
      if (-heap[open] / cells != total[cell]) continue;
      for (const Vec way : {Vec{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
        const Vec point = centre_of(cell) + way * cell_size;
        if (point != inside(point)) continue;
        const int sum = total[cell] + cost[cell] * (at_most(way) == 1 ? straight_weight : diagonal_weight);
        if (sum < total[cell_at(point)]) reach(cell_at(point), sum, cell);
      }
    }
    return next;
  }

  std::array<Vec, cells> waypoints_{};
};

}  // namespace

Vec next_waypoint(Vec from, Destination destination, bool crosses_water) {
  static const std::array<Route, 4> routes{{{false, false}, {false, true}, {true, false}, {true, true}}};
  const bool to_king = destination == Destination::king;
  const Route& route = routes[(to_king ? 2 : 0) + (crosses_water ? 1 : 0)];
  if (to_king ? from.x <= middle_x : destination == Destination::left_princess) return route.from(from);
  const Vec mirrored = route.from({arena_size.x - from.x, from.y});
  return {arena_size.x - mirrored.x, mirrored.y};
}

}  // namespace palestra::clash::ladder
