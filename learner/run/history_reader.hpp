#pragma once

#include <filesystem>
#include <functional>

#include "core/stopwatch.hpp"
#include "engine/json.hpp"

namespace palestra {

/// A whole line of a run's history.
struct HistoryLine {
  const Json* json;
  std::int64_t decisions;
  Seconds trained;     ///< Over the whole run, by then. A history of 0.1.0 has only each invocation's clock.
  std::uintmax_t end;  ///< Its place in the file.

  bool is_evaluation() const;
  /// Nothing if the line lacks it.
  std::optional<double> number(const char* key) const;
};

/// Visits the lines in order, for as long as `visit` returns true, and passes over those that are damaged or cut short.
/// Returns how many were damaged; a last line with no end is only being written. A missing file has no lines.
int read_history(const std::filesystem::path& file, const std::function<bool(const HistoryLine&)>& visit);

}  // namespace palestra
