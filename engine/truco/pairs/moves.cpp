#include "engine/truco/pairs/moves.hpp"

#include "core/text.hpp"
#include "engine/game.hpp"

namespace palestra::truco::pairs {
namespace {

constexpr std::array<std::string_view, seats + 1> gaze_names = {"0", "1", "2", "3", "mesa"};

/// The place of `word` in `names`, which are names of a `kind`.
int place_of(std::string_view word, std::span<const std::string_view> names, std::string_view kind) {
  const auto found = std::ranges::find(names, lower_case(trim(word)));
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw IllegalMove(concat(quote(trim(word)), " is not a ", kind, "; they are ",
                           join(std::vector<std::string>(names.begin(), names.end()))));
}

}  // namespace

std::string spelling_of(const AnyMove& move) {
  if (const auto* plain = std::get_if<Move>(&move)) return truco::name_of(*plain);
  if (const auto* sign = std::get_if<Sign>(&move)) return concat("sena ", name_of(*sign));
  if (const auto* look = std::get_if<Look>(&move)) return concat("mira ", gaze_names.at(look->at));
  return "sin_sena";
}

Sign sign_named(std::string_view name) { return static_cast<Sign>(place_of(name, sign_names, "sign")); }

AnyMove any_move_named(std::string_view text) {
  const std::string words = lower_case(trim(text));
  const std::string first = words.substr(0, words.find(' '));
  const std::string rest = words.substr(first.size());
  if (first == "sena") return sign_named(rest);
  if (first == "mira") return Look{place_of(rest, gaze_names, "gaze")};
  if (words == "sin_sena") return NoSign{};
  try {
    return move_named(text);
  } catch (const IllegalMove& error) {
    throw IllegalMove(concat(error.what(), "; nor, for señas, sena SIGN, sin_sena or mira with a seat"));
  }
}

}  // namespace palestra::truco::pairs
