#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace palestra {

struct Policy;

/// A seat's recurrent state as text, for a caller to keep between its questions. The text names the weights that made
/// it. An empty one is the start of a match.
class StateFormat {
 public:
  /// For a player that has no such state.
  StateFormat() = default;
  explicit StateFormat(const Policy& policy);

  bool is_needed() const { return size_ > 0; }

  /// Throws, naming the cause, on text that `write` could not have given, and on none if some is needed.
  std::vector<float> read(std::optional<std::string_view> text) const;
  std::string write(std::span<const float> state) const;

 private:
  std::size_t size_ = 0;
  std::uint64_t digest_ = 0;
};

}  // namespace palestra
