// A network's actions. Each move has just one: the first aim that falls on its tile, or else the tile itself.
#include <bit>

#include "engine/clash/ladder/game/aims.hpp"
#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/sight.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr int wait_choice = 0;
constexpr int first_role_choice = 1;
constexpr int first_aim_target = tiles;
/// An untrained network that played whenever it could would never save up for a dear card.
constexpr float initial_wait_logit = 3;
/// Of every play. A weaker player waits too long.
constexpr float hesitation = 0.22F;
constexpr int region_width = 3;
constexpr int region_height = 4;

std::uint16_t choice_of(const View& view, int slot) {
  return first_role_choice + static_cast<int>(role_in(view, slot));
}

std::optional<int> slot_of_choice(const View& view, int choice) {
  if (choice < first_role_choice || choice >= first_role_choice + card_roles) return std::nullopt;
  return slot_of(view, static_cast<Role>(choice - first_role_choice));
}

/// The places for one card of the hand, in the tiles of the network's sight.
struct Places {
  Places(const View& view, int slot)
      : sight(view),
        focus(sight.view),
        number(view.hand[slot]),
        card(view.card_in(slot)),
        legal(sight.turned(view.obstacles().legal_tiles(card), card)) {}

  std::optional<Tile> of_aim(int aim) const { return tile_of(static_cast<Aim>(aim), sight.view, focus, number, legal); }

  Sight sight;
  Focus focus;
  int number;
  const Card& card;
  TileSet legal;
};

Tile nth_tile(const TileSet& set, int index) {
  int row = 0;
  for (; index >= std::popcount(set.bits[row]); ++row) index -= std::popcount(set.bits[row]);
  std::uint32_t left = set.bits[row];
  for (; index > 0; --index) left &= left - 1;
  return {std::countr_zero(left), row};
}

}  // namespace

void Ladder::describe_actions(Encoding& encoding) {
  encoding.choices = first_role_choice + card_roles;
  encoding.targeted.assign(encoding.choices, 1);
  encoding.targeted[wait_choice] = 0;
  encoding.initial_logits.assign(encoding.choices, 0);
  encoding.initial_logits[wait_choice] = initial_wait_logit;
  encoding.boldness.assign(encoding.choices, hesitation);
  encoding.boldness[wait_choice] = 0;
  encoding.choice_names = {"wait"};
  encoding.choice_names.insert(encoding.choice_names.end(), role_names.begin(), role_names.end());

  encoding.targets = first_aim_target + aim_count;
  constexpr int region_of_aims = tiles / (region_width * region_height);
  encoding.target_regions.assign(encoding.targets, region_of_aims);
  for (int index = 0; index < tiles; ++index) {
    const Tile tile = Tile::of_index(index);
    encoding.target_regions[index] = tile.row / region_height * (columns / region_width) + tile.column / region_width;
  }
}

void Ladder::mask_choices(const View& view, std::span<std::uint8_t> mask) {
  mask[wait_choice] = 1;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (view.ready[slot]) mask[choice_of(view, slot)] = 1;
  }
}

void Ladder::mask_targets(const View& view, int choice, std::span<std::uint8_t> mask) {
  const auto slot = slot_of_choice(view, choice);
  if (!slot) return;
  const Places places(view, *slot);
  TileSet unclaimed = places.legal;
  for (int aim = 0; aim < aim_count; ++aim) {
    const auto tile = places.of_aim(aim);
    if (!tile || !unclaimed.contains(*tile)) continue;
    mask[first_aim_target + aim] = 1;
    unclaimed.remove(*tile);
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      mask[Tile{column, row}.index()] = unclaimed.bits[row] >> column & 1U;
  }
}

std::optional<Move> Ladder::move_in_any_view(Action action) {
  return action.choice == wait_choice ? std::optional(Move{}) : std::nullopt;
}

std::optional<Move> Ladder::move_of(const View& view, Action action) {
  if (action.choice == wait_choice) return Move{};
  const auto slot = slot_of_choice(view, action.choice);
  if (!slot || action.target >= first_aim_target + aim_count) return std::nullopt;
  const Places places(view, *slot);
  const auto tile = action.target < first_aim_target ? Tile::of_index(action.target)
                                                     : places.of_aim(action.target - first_aim_target);
  if (!tile || !places.legal.contains(*tile)) return std::nullopt;
  return Move{*slot, places.sight.turned(*tile, places.card)};
}

std::optional<Action> Ladder::action_of(const View& view, Move move) {
  if (move.is_wait()) return Action{wait_choice};
  if (move.slot < 0 || move.slot >= hand_size || !is_named(view, move.slot) || !is_in_arena(move.tile))
    return std::nullopt;
  const auto landing = view.obstacles().legal_tiles(view.card_in(move.slot)).nearest(move.tile);
  if (!landing) return std::nullopt;
  const Places places(view, move.slot);
  const Tile tile = places.sight.turned(*landing, places.card);
  int aim = 0;
  while (aim < aim_count && places.of_aim(aim) != tile) ++aim;
  return Action{choice_of(view, move.slot),
                static_cast<std::uint16_t>(aim < aim_count ? first_aim_target + aim : tile.index())};
}

Move Ladder::random_move(const View& view, Random& random) {
  if (std::ranges::count(view.ready, true) == 0) return {};
  const Obstacles obstacles = view.obstacles();
  std::array<TileSet, hand_size> legal;
  int count = 1;
  for (int slot = 0; slot < hand_size; ++slot) {
    if (view.ready[slot] && is_named(view, slot)) legal[slot] = obstacles.legal_tiles(view.card_in(slot));
    count += legal[slot].size();
  }
  int drawn = random.below(count);
  for (int slot = 0; slot < hand_size; drawn -= legal[slot++].size()) {
    if (drawn < legal[slot].size()) return {slot, nth_tile(legal[slot], drawn)};
  }
  return {};
}

}  // namespace palestra::clash::ladder
