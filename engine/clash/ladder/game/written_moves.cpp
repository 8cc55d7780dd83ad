#include <charconv>

#include "core/error.hpp"
#include "engine/clash/buildabot.hpp"
#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/names.hpp"

namespace palestra::clash::ladder {
namespace {

/// Takes the last word off the text.
std::optional<int> take_number(std::string_view& text) {
  const std::size_t space = text.find_last_of(" \t");
  if (space == std::string_view::npos) return std::nullopt;
  int number = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data() + space + 1, last, number);
  text = trim(text.substr(0, space));
  return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

int card_called(const GameRules& rules, std::string_view name) try {
  return find_card(*rules.set, name);
} catch (const UsageError& error) {
  throw IllegalMove(error.what());
}

}  // namespace

std::string Ladder::write_move(const View& view, Move move) {
  return move.is_wait() ? "wait" : concat(view.card_in(move.slot).key, ' ', move.tile.column, ' ', move.tile.row);
}

Move Ladder::read_move(const View& view, std::string_view text) {
  if (text == "wait") return {};
  std::string_view name = trim(text);
  const auto row = take_number(name);
  const auto column = take_number(name);
  if (!row || !column) throw IllegalMove(quote(text) + " is neither 'wait' nor CARD COLUMN ROW");
  if (!is_in_arena({*column, *row})) throw IllegalMove(quote(text) + " is outside the arena");
  const auto is_meant = [&](int card) { return card != no_card && view.rules->card(card).key == name; };
  // A card's key needs no search among the names.
  const int card = std::ranges::any_of(view.hand, is_meant) ? *std::ranges::find_if(view.hand, is_meant)
                                                            : card_called(*view.rules, name);
  std::optional<int> found;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (view.hand[slot] == card && (!found || !view.ready[*found])) found = slot;  // a detector may see a card twice
  }
  if (!found) throw IllegalMove(view.rules->card(card).name + " is not in the hand");
  return {*found, {*column, *row}};
}

void Ladder::add_to_answer(const View& /*view*/, Move move, Json& answer) {
  if (!move.is_wait()) buildabot::add_tap(move.slot, move.tile, answer);
}

}  // namespace palestra::clash::ladder
