// Whole-number geometry, with 1000 units to a tile. Every rounding here is part of the rules: records replay through
// it.
#pragma once

#include <cmath>
#include <cstdint>

namespace palestra::clash {

struct Vec {
  int x;
  int y;

  bool operator==(const Vec&) const = default;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator-(Vec v) { return {-v.x, -v.y}; }
constexpr Vec operator*(Vec v, int factor) { return {v.x * factor, v.y * factor}; }
constexpr Vec& operator+=(Vec& a, Vec b) { return a = a + b; }

constexpr std::int64_t dot(Vec a, Vec b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }

/// Rounded down. IEEE 754 rounds a square root correctly, so at these sizes it is exact on every machine.
inline int length(Vec v) { return static_cast<int>(std::sqrt(static_cast<double>(dot(v, v)))); }

/// `length(v) < limit`, without the root.
constexpr bool shorter_than(Vec v, int limit) { return dot(v, v) < std::int64_t{limit} * limit; }

/// `length(v) <= limit`, without the root.
constexpr bool within(Vec v, int limit) { return shorter_than(v, limit + 1); }

/// `v` at a new length, each part rounded toward zero. Doubles hold these products exactly, and their quotients
/// truncate as those of integers would, without the overflow or the slow division.
inline Vec scale(Vec v, int new_length) {
  const double old_length = length(v);
  if (old_length == 0) return {0, 0};
  const double factor = new_length;
  return {static_cast<int>(v.x * factor / old_length), static_cast<int>(v.y * factor / old_length)};
}

}  // namespace palestra::clash
