// Whole-number geometry, with 1000 units to a tile. Every rounding here is part of the rules: records replay through
// it.
#pragma once

#include <algorithm>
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

/// Cheap bounds on the length, from below and from above.
inline int at_least(Vec v) { return std::max(std::abs(v.x), std::abs(v.y)); }
inline int at_most(Vec v) { return std::abs(v.x) + std::abs(v.y); }

/// `length(v) < limit`, without the root.
constexpr bool shorter_than(Vec v, int limit) { return dot(v, v) < std::int64_t{limit} * limit; }

/// `length(v) <= limit`, without the root.
constexpr bool within(Vec v, int limit) { return shorter_than(v, limit + 1); }

/// `v`, whose length is `old_length`, at a new one. Each part is rounded toward zero. At these sizes a quotient of
/// doubles truncates to exactly the whole-number one, and many processors find it several times sooner.
inline Vec rescale(Vec v, int old_length, double new_length) {
  if (old_length == 0) return {0, 0};
#ifdef __GNUC__
  using Pair = double __attribute__((vector_size(16)));  // one instruction divides both parts
  const Pair parts = Pair{static_cast<double>(v.x), static_cast<double>(v.y)} * new_length / old_length;
  return {static_cast<int>(parts[0]), static_cast<int>(parts[1])};
#else
  return {static_cast<int>(v.x * new_length / old_length), static_cast<int>(v.y * new_length / old_length)};
#endif
}

inline Vec scale(Vec v, int new_length) {
  // Much walking is straight up a lane, and needs no root or division.
  if (v.x == 0) return {0, std::clamp(v.y, -1, 1) * new_length};
  return rescale(v, length(v), new_length);
}

}  // namespace palestra::clash
