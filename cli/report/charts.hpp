// Figures for a page that needs no script and no other file. Each returns HTML, in which all text is escaped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "policies/habits.hpp"

namespace palestra::cli {

std::string escaped(std::string_view text);

struct Point {
  double x;
  double y;
  double margin = 0;  ///< Drawn as a whisker.
};

struct Curve {
  std::string name;
  std::vector<Point> points;
  bool joined = true;
};

/// Along decisions trained. Empty if there is no point to draw.
std::string curves_chart(std::string_view title, std::vector<Curve> curves);

/// `win_rates[row][column]` is the row's.
std::string heat_map(const std::vector<std::string>& names, const std::vector<std::string>& rivals,
                     const std::vector<std::vector<std::optional<double>>>& win_rates);

/// Those that follow each other with the same heading go in one section under it.
std::string habit_charts(const std::vector<Habit>& habits);

}  // namespace palestra::cli
