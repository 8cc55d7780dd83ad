#pragma once

#include <variant>

#include "engine/truco/moves.hpp"
#include "engine/truco/pairs/senas.hpp"

namespace palestra::truco::pairs {

/// `sin_sena`: the seat makes no sign, or no more.
struct NoSign {
  bool operator==(const NoSign&) const = default;
};

/// `mira`: the seat chooses its gaze.
struct Look {
  Seat at;  ///< Or `mesa`.

  bool operator==(const Look&) const = default;
};

/// A card or a call, or one of the moves of the window for señas.
using AnyMove = std::variant<Move, Sign, NoSign, Look>;

std::string spelling_of(const AnyMove& move);

/// Both throw `IllegalMove` on text that names none.
AnyMove any_move_named(std::string_view text);
Sign sign_named(std::string_view name);

}  // namespace palestra::truco::pairs
