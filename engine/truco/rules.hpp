#pragma once

#include <array>
#include <cstdint>

#include "config/reader.hpp"
#include "engine/seats.hpp"

namespace palestra::truco {

/// Stands for a team where there is none: a tied trick, or a bet that nobody has won. Of two players, each is a team.
inline constexpr Seat nobody = 2;
constexpr Seat other(Seat seat) { return seat ^ 1; }

/// By team.
using Scores = std::array<int, 2>;

inline constexpr int short_match = 15;
inline constexpr int long_match = 30;
inline constexpr int least_target = 5;
inline constexpr int most_target = 40;
inline constexpr int least_target_with_malas = 18;

enum class Falta : std::uint8_t { leader, malas_match, malas_15, match };
inline constexpr int faltas = 4;
enum class EnvidoFirst : std::uint8_t { any, unplayed };

/// engine/truco/truco.hpp says what each option means.
struct Rules {
  int target = short_match;
  bool flor = false;
  Falta falta = Falta::leader;
  bool fold_bonus = true;
  EnvidoFirst envido_first = EnvidoFirst::any;
  unsigned varied = 0;  ///< A bit for each option that is drawn afresh for every match.

  static Rules read(config::Reader& reader);
  /// All but `vary`.
  void read_options(config::Reader& reader);

  /// The rules of the match with this seed. They last as long as these do.
  const Rules& in_force(std::uint64_t seed) const;
  /// Likewise, from what `options` gave for a match's rules. Throws if these could not have drawn them.
  const Rules& in_force(const config::Settings& drawn) const;
  config::Settings options() const;

  /// Where the malas end and the buenas begin; 0 in a match too short to have any.
  int malas() const { return target >= least_target_with_malas ? (target + 1) / 2 : 0; }
  /// What an accepted falta gives its winner.
  int falta_value(const Scores& scores, Seat winner) const;

  bool operator==(const Rules&) const = default;
};

/// The option `players`, which is 2 or 4. Four have an engine of their own, in pairs/.
int players_in(config::Reader& reader);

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
