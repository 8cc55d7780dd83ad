#include "clash_games.hpp"

#include "core/text.hpp"

namespace palestra::python {

namespace ladder = clash::ladder;

double elixir_of(const Clash& game, Seat seat) {
  return static_cast<double>(game.side(seat).drops) / game.battle().rules->elixir.drops_each;
}

double elixir_of(const Ladder& game, Seat seat) {
  return static_cast<double>(game.match().player(seat).elixir) / battle_of(game).rules->one_elixir;
}

void mask_actions(const Ladder::View& view, std::span<std::uint8_t> mask) {
  std::ranges::fill(mask, 0);
  mask[clash::Move::wait_action] = 1;
  const ladder::Obstacles obstacles = view.obstacles();
  for (int slot = 0; slot < ladder::hand_size; ++slot) {
    if (!view.ready[slot]) continue;
    const ladder::TileSet legal = obstacles.legal_tiles(view.card_in(slot));
    for (int index = 0; index < clash::tiles; ++index) {
      const auto tile = clash::Tile::of_index(index);
      mask[clash::Move::play(slot, tile).action] = legal.contains(tile) ? 1 : 0;
    }
  }
}

std::optional<std::string> refusal_of(const Ladder& game, Seat seat, clash::Move action) {
  if (action.is_wait()) return game.refusal(seat, {});
  const clash::Tile tile = action.tile();
  if (auto refused = game.refusal(seat, {action.slot(), tile})) return refused;
  const ladder::Card& card = battle_of(game).rules->card(game.match().player(seat).hand[action.slot()]);
  if (ladder::legal_tiles(battle_of(game), seat, card).contains(tile)) return std::nullopt;
  return concat(card.name, " cannot be placed on column ", tile.column, ", row ", tile.row);
}

Ladder::Move move_for(const Ladder& game, Seat seat, clash::Move action) {
  if (action.is_wait() || refusal_of(game, seat, action)) return {};
  return {action.slot(), action.tile()};
}

int action_for(const Ladder::View& view, Ladder::Move move) {
  const auto tile =
      move.is_wait() ? std::nullopt : view.obstacles().legal_tiles(view.card_in(move.slot)).nearest(move.tile);
  return tile ? clash::Move::play(move.slot, *tile).action : clash::Move::wait_action;
}

}  // namespace palestra::python
