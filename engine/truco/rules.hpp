#pragma once

#include <array>
#include <cstdint>

#include "config/reader.hpp"
#include "engine/seats.hpp"

namespace palestra::truco {

/// Stands for a seat where there is none: a tied trick, or a bet that nobody has won.
inline constexpr Seat nobody = 2;
constexpr Seat other(Seat seat) { return seat ^ 1; }

/// By seat.
using Scores = std::array<int, 2>;

inline constexpr int short_match = 15;  ///< Also where the malas of a long match end.
inline constexpr int long_match = 30;

enum class Falta : std::uint8_t { leader, malas_match, malas_15, match };
enum class EnvidoFirst : std::uint8_t { any, unplayed };

/// engine/truco/truco.hpp says what each option means.
struct Rules {
  int target = short_match;
  bool flor = false;
  Falta falta = Falta::leader;
  bool fold_bonus = true;
  EnvidoFirst envido_first = EnvidoFirst::any;

  static Rules read(config::Reader& reader);

  /// What an accepted falta gives its winner.
  int falta_value(const Scores& scores, Seat winner) const;
};

/// What a bet pays. A falta depends on the scores, which a hand does not know.
struct Prize {
  std::uint8_t points = 0;
  bool falta = false;  ///< Replaces `points`.

  int value(const Rules& rules, const Scores& scores, Seat winner) const {
    return falta ? rules.falta_value(scores, winner) : points;
  }
  bool operator==(const Prize&) const = default;
};

}  // namespace palestra::truco
