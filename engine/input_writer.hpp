#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "engine/encoding.hpp"

namespace palestra {

/// By value, its thermometer code. One that is past the last row reaches every threshold.
template <std::size_t count>
using CodeTable = std::array<std::array<std::uint8_t, count>, 36>;

/// Writes the bytes of an observation in order.
class InputWriter {
 public:
  explicit InputWriter(std::span<std::uint8_t> bytes) : next_(bytes.data()) {}

  void byte(std::uint8_t value) { *next_++ = value; }
  /// On if all of them hold. That has no branch, where `&&` would have one that a processor could not predict.
  void flag(auto... conditions) { byte((static_cast<int>(static_cast<bool>(conditions)) & ...) * full_scale); }
  /// Fully on from `top`.
  void level(int value, int top) { byte(std::min(value, top) * full_scale / top); }

  /// An input for each threshold, on where the value reaches it.
  template <std::size_t count>
  void thermometer(int value, const std::array<std::uint8_t, count>& thresholds) {
    std::array<std::uint8_t, count> code;  // built apart from the output, so that it compiles to vector instructions
    for (std::size_t i = 0; i < count; ++i)
      code[i] = static_cast<std::uint8_t>(value) >= thresholds[i] ? full_scale : 0;
    next_ = std::ranges::copy(code, next_).out;
  }

  /// Quicker, for a game that can spare the table.
  template <std::size_t count>
  void thermometer(int value, const CodeTable<count>& codes) {
    std::memcpy(next_, &codes[std::min(static_cast<std::size_t>(value), codes.size() - 1)], count);
    next_ += count;
  }

  const std::uint8_t* next() const { return next_; }

 private:
  std::uint8_t* next_;
};

template <class... Thresholds>
constexpr std::array<std::uint8_t, sizeof...(Thresholds)> thresholds(Thresholds... values) {
  return {static_cast<std::uint8_t>(values)...};
}

}  // namespace palestra
