// Figures for a page that needs no script and no other file. Each returns HTML, in which all text is escaped.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "policies/habits.hpp"

namespace palestra::cli {

struct Point {
  double x;
  double y;
  double margin = 0;
};

struct Curve {
  std::string name;
  std::vector<Point> points;
  bool joined = true;
  bool banded = false;  ///< Its margins are drawn as one band, and not as whiskers.
};

/// Empty if there is no point to draw. A curve's colour goes by its place, so it is the same in each chart.
std::string curves_chart(std::string_view title, std::vector<Curve> curves, std::string_view x_label = "decisions");

/// `win_rates[row][column]` is the row's. A faint cell gets no colour.
std::string heat_map(const std::vector<std::string>& names, const std::vector<std::string>& rivals,
                     const std::vector<std::vector<std::optional<double>>>& win_rates,
                     const std::function<bool(std::size_t, std::size_t)>& is_faint = {});

/// Those that follow each other with the same heading go in one section under it.
std::string habit_charts(const std::vector<Habit>& habits);

}  // namespace palestra::cli
