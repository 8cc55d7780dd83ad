#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace palestra {

/// How often players do one thing when they could, in each of some situations.
struct Habit {
  struct Situation {
    std::string label;
    double chances = 0;
    double taken = 0;
  };

  std::string title;
  std::vector<Situation> situations;
  /// Empty for a list. For a grid: the situations fill each row in turn, and these are the axes' labels, which may be
  /// blank.
  std::vector<std::string> rows;
  std::vector<std::string> columns;
  /// Habits that share a heading are shown together under it, small.
  std::string heading;

  Habit(std::string about, const std::vector<std::string>& labels) : title(std::move(about)) {
    for (const std::string& label : labels) situations.push_back({label});
  }

  static Habit grid(std::string about, std::vector<std::string> rows, std::vector<std::string> columns) {
    Habit habit(std::move(about), std::vector<std::string>(rows.size() * columns.size()));
    habit.rows = std::move(rows);
    habit.columns = std::move(columns);
    return habit;
  }

  void note(std::size_t situation, bool done) {
    situations.at(situation).chances += 1;
    situations.at(situation).taken += done ? 1 : 0;
  }
};

/// How many of the thresholds the value reaches: the situation, where those are ranges of a number.
inline std::size_t range_of(int value, std::initializer_list<int> thresholds) {
  return std::ranges::count_if(thresholds, [&](int threshold) { return value >= threshold; });
}

}  // namespace palestra
