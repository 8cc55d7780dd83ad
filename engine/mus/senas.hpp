#pragma once

#include "engine/mus/lance.hpp"
#include "engine/mus/seating.hpp"
#include "engine/random.hpp"

namespace palestra::mus {

enum class Sign : std::uint8_t {
  none,
  // Of pares.
  duples,
  medias_reyes,
  medias_ases,
  medias,
  dos_reyes,
  dos_ases,
  pares,
  // Of the total.
  treinta_y_una,
  juego,
  treinta,
  veintinueve,
  ciego,
};

inline constexpr std::array<std::string_view, 13> sign_names = {
    "",      "duples", "medias_reyes", "medias_ases", "medias", "dos_reyes", "dos_ases",
    "pares", "31",     "juego",        "30",          "29",     "ciego"};

constexpr std::string_view name_of(Sign sign) { return sign_names[static_cast<int>(sign)]; }
constexpr bool tells_pares(Sign sign) { return sign >= Sign::duples && sign <= Sign::pares; }

/// The signs of one hand, of which there are at most two.
struct Signs {
  Sign pares = Sign::none;
  Sign total = Sign::none;  ///< Or ciego.

  constexpr void add(Sign sign) {
    if (sign != Sign::none) (tells_pares(sign) ? pares : total) = sign;
  }
  constexpr bool contains(Sign sign) const { return sign != Sign::none && (sign == pares || sign == total); }
  constexpr bool empty() const { return pares == Sign::none && total == Sign::none; }
  constexpr Signs without(Signs others) const {
    return {pares == others.pares ? Sign::none : pares, total == others.total ? Sign::none : total};
  }
  bool operator==(const Signs&) const = default;
};

/// What each seat signed in each lance's window.
struct SignLog : ByLance<std::array<Sign, seats>> {
  constexpr Signs by(Seat signer) const {
    Signs signs;
    for (const auto& window : *this) signs.add(window[signer]);
    return signs;
  }
};

using partners::Gazes, partners::no_gazes, partners::mesa, partners::draw_gaze, partners::watchers_of;

}  // namespace palestra::mus
