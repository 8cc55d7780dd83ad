#pragma once

#include <optional>
#include <string>

#include "core/stopwatch.hpp"

namespace palestra::host {

/// What depends on the machine, and so comes from the environment's variables and not from a run's options.
struct Options {
  std::string python = "python3";  ///< PALESTRA_PYTHON
  std::string setup;               ///< PALESTRA_PYTHON_SETUP: a program to run before it, once.
  Seconds timeout{20};             ///< PALESTRA_HOST_TIMEOUT: for one step or reset.
  double megabytes = 1000;         ///< PALESTRA_HOST_MEMORY: what a host may grow by, once its environments are made.
  std::optional<int> hosts;        ///< PALESTRA_HOSTS: for each worker.

  /// Throws `UsageError` on a bad value.
  static Options read();

  /// For importing a game, which can take far longer than a step.
  Seconds start_timeout() const { return 6 * timeout; }
};

}  // namespace palestra::host
