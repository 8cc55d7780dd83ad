#pragma once

#include <stdexcept>

#include "core/text.hpp"

namespace palestra {

/// The user asked for something wrong: a bad option, name or argument. The command line exits 2 on it, and 1 on any
/// other exception.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Trying again would fail in the same way, so a worker that meets this ends the run, and is not restarted.
class FatalError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// For data from outside the process: throws the parts of the complaint, joined, unless the condition holds.
void expect(bool holds, const auto&... complaint) {
  if (!holds) throw std::runtime_error(concat(complaint...));
}

}  // namespace palestra
