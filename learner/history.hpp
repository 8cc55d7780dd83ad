#pragma once

#include <filesystem>
#include <fstream>

#include "learner/evaluator.hpp"
#include "learner/report.hpp"

namespace palestra {

/// A run's metrics over time, as JSON Lines.
class History {
 public:
  /// Cuts off what a killed run wrote after its last checkpoint, which had trained on `decisions`.
  History(std::filesystem::path file, std::int64_t decisions, std::vector<std::string> stat_names);

  /// Training matches are summed up since the previous line.
  void add(const Report& report);
  void add(const Evaluation& evaluation);

 private:
  void write(const Json& line);

  std::filesystem::path file_;
  std::ofstream lines_;
  std::vector<std::string> stat_names_;
  Results written_;
};

}  // namespace palestra
