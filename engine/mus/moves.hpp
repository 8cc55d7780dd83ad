#pragma once

#include "engine/mus/cards.hpp"
#include "engine/mus/senas.hpp"

namespace palestra::mus {

enum class Act : std::uint8_t { mus, corto, descarte, paso, envido, ordago, quiero, no_quiero, mira, sena, sin_sena };

constexpr bool is_bet(Act act) { return act == Act::envido || act == Act::ordago; }

struct Move {
  Act act = Act::paso;
  Sign sign = Sign::none;    ///< Of `sena`.
  std::uint8_t gaze = mesa;  ///< Of `mira`.
  int amount = 0;            ///< Of `envido`: the tantos that it adds to the stake.
  CardSet cards;             ///< Of `descarte`.

  static constexpr Move envido(int tantos) { return {.act = Act::envido, .amount = tantos}; }
  static constexpr Move descarte(CardSet thrown) { return {.act = Act::descarte, .cards = thrown}; }
  static constexpr Move mira(Seat at) { return {.act = Act::mira, .gaze = static_cast<std::uint8_t>(at)}; }
  /// `sin_sena`, for no sign.
  static constexpr Move sena(Sign made) {
    return {.act = made == Sign::none ? Act::sin_sena : Act::sena, .sign = made};
  }

  bool operator==(const Move&) const = default;
};

std::string_view name_of(Act act);
/// As in a record.
std::string name_of(const Move& move);

/// These take lower case, and throw `IllegalMove` on text that spells no such thing.
Move move_named(std::string_view text);
Sign sign_named(std::string_view name);

}  // namespace palestra::mus
