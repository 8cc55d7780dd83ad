#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/error.hpp"

namespace palestra::cli {

/// Prints what a command makes of each record in a file, and keeps its exit status.
class RecordReports {
 public:
  explicit RecordReports(bool json) : json_(json) {}

  void report(const std::string& text);
  void report_bad(std::int64_t line, const std::exception& error);
  /// A record that the command's player cannot take. Up to a MiB of these wait until another record suits it.
  void report_unsuited(std::int64_t line, const UsageError& error);
  /// The exit status. If no record suited the player, the fault is the command's, and this throws it.
  int finish() const;

 private:
  bool json_;
  int status_ = 0;
  bool any_suited_ = false;
  std::optional<std::string> first_refusal_;  ///< While lines are held back.
  std::string held_;
};

}  // namespace palestra::cli
