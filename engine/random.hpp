#pragma once

#include <cstdint>

namespace palestra {

/// SplitMix64. Its whole state is one number, and every draw is the same on any machine, which the standard
/// distributions do not promise. Records replay through it, so its outputs must never change.
class Random {
 public:
  constexpr Random() = default;
  explicit constexpr Random(std::uint64_t state) : state_(state) {}

  constexpr std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  /// From 0 to `count` - 1.
  constexpr int below(int count) {
    return static_cast<int>(((next() >> 32) * static_cast<std::uint64_t>(count)) >> 32);
  }

  /// In [0, 1).
  constexpr double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  constexpr bool chance(double probability) { return uniform() < probability; }

  constexpr std::uint64_t state() const { return state_; }
  bool operator==(const Random&) const = default;

 private:
  std::uint64_t state_ = 0;
};

/// The seed of an independent stream. It has 53 bits, so that any JSON reader holds it exactly.
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t stream) {
  return Random(Random(seed).next() + stream).next() >> 11;
}

}  // namespace palestra
