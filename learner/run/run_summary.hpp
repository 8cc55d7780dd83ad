#pragma once

#include <nlohmann/json.hpp>

#include "learner/run/run_folder.hpp"

namespace palestra {

/// A figure at a moment of a run.
struct HistoryPoint {
  double decisions = 0;
  double seconds = 0;  ///< Of training.
  double value = 0;
};

/// What a run's folder says of it, whichever release wrote it, and even while it trains.
struct RunSummary {
  static constexpr std::size_t most_points = 200;

  std::filesystem::path folder;
  std::shared_ptr<const Policy> policy;     ///< Until it has finished, its newest weights on the disk.
  std::optional<config::Settings> options;  ///< Nothing if its file cannot be read.
  std::vector<Json> provenance;
  /// By the names of `HistoryScalars`. A long one has the means of neighbours.
  std::map<std::string, std::vector<HistoryPoint>> curves;
  std::int64_t decisions = 0;
  double seconds = 0;
  std::optional<double> progress;
  int damaged_lines = 0;

  /// Throws `UsageError` if the folder holds no run.
  static RunSummary read(const std::filesystem::path& folder);

  /// Or "unknown".
  std::string seed() const;
  /// The version and commit that trained it last, in words, or nothing if it did not record them.
  std::optional<std::string> program() const;
  /// As TOML, with any value that it trained with earlier, as in "0.5, then 0.8 from 4096". Not one that it never used.
  std::string values_of(const std::string& option) const;
  /// How long it had trained by then.
  double seconds_at(double trained_decisions) const;
};

/// Along straight lines between the points, which are in order, and level beyond their ends.
double interpolate(std::span<const HistoryPoint> points, double HistoryPoint::* axis, double at,
                   double HistoryPoint::* figure);

}  // namespace palestra
