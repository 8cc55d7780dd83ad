#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace palestra {

/// The parts of a name such as `champion:hard:bold`, empty ones included.
inline std::vector<std::string> split_at_colons(std::string_view text) {
  std::vector<std::string> parts = {""};
  for (const char letter : text) {
    if (letter == ':') {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

}  // namespace palestra
