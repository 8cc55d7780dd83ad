#include <sstream>

#include "core/text.hpp"
#include "engine/clash/buildabot.hpp"
#include "engine/clash/clash.hpp"

namespace palestra::clash {

std::string Clash::write_move(const View& view, Move move) {
  return move.is_wait() ? "wait"
                        : concat(view.card_in(move.slot()).name, ' ', move.tile().column, ' ', move.tile().row);
}

Move Clash::read_move(const View& view, std::string_view text) {
  if (text == "wait") return Move::wait();
  std::istringstream words{std::string(text)};
  std::string name;
  Tile tile{};
  words >> name >> tile.column >> tile.row;
  if (words.fail() || !words.eof()) throw IllegalMove(quote(text) + " is neither 'wait' nor CARD COLUMN ROW");
  if (tile.column < 0 || tile.column >= columns || tile.row < 0 || tile.row >= rows) {
    throw IllegalMove(quote(text) + " is outside the arena");
  }
  const auto slot = view.slot_of(view.rules().card_named(name).value_or(-1));
  if (!slot) throw IllegalMove(quote(name) + " is not in the hand");
  return Move::play(*slot, tile);
}

void Clash::add_to_answer(const View& /*view*/, Move move, Json& answer) {
  if (!move.is_wait()) buildabot::add_tap(move.slot(), move.tile(), answer);
}

}  // namespace palestra::clash
