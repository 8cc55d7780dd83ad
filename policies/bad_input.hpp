// Says which part of a request an error is about, so that the server and the libraries can each give it their own code.
#pragma once

#include <cstdint>

#include "core/error.hpp"

namespace palestra {

enum class Input : std::uint8_t { level, style, unfamiliar_rules, view, state, adaptation };

class BadInput : public UsageError {
 public:
  BadInput(Input at_fault, const std::string& cause, std::string about = {})
      : UsageError(cause), input(at_fault), player(std::move(about)) {}

  Input input;
  std::string player;  ///< The one that refused it, if that matters.
};

/// Runs code whose errors can only be that input's fault.
decltype(auto) reading(Input input, const auto& read, const std::string& player = {}) {
  try {
    return read();
  } catch (const BadInput&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw BadInput(input, error.what(), player);
  }
}

}  // namespace palestra
