// The styles of Clash. A bold player spends its elixir sooner and further forward, and a cautious one saves it and
// builds from the back. Every card played is seen, so nothing is a bluff.
#include "engine/clash/ladder/game/aims.hpp"
#include "policies/bots/entries.hpp"
#include "policies/game_styles.hpp"

namespace palestra {
namespace {

using namespace clash;

constexpr float half_way_up = 8;  ///< The row in the middle of a seat's own side.

/// From -1 behind the king to 1 at the river and beyond.
float boldness_of_tile(int target) {
  return std::min(1.0F, (static_cast<float>(Tile::of_index(target).row) - half_way_up) / half_way_up);
}

float boldness_of_ladder_target(int target) {
  using enum ladder::Aim;
  if (target < tiles) return boldness_of_tile(target);
  switch (static_cast<ladder::Aim>(target - tiles)) {
    case best_spell_with_tower:
    case before_leader:
    case weaker_tower:
    case other_tower:
    case weaker_bridge:
    case other_bridge: return 1;
    case behind_king: return -1;
    default: return 0;
  }
}

void add_styles(GameEntry& entry, GameStyles styles) {
  styles.choice_boldness = [](std::string_view /*name*/, float usual) { return usual > 0 ? 1.0F : 0.0F; };
  entry.styles = std::make_shared<const GameStyles>(std::move(styles));
}

}  // namespace

void add_clash_styles(GameEntry& entry) {
  constexpr float weight = 2.5;  // this champion is far surer of where to play than of when
  const auto boldness = [](int target) { return weight * boldness_of_tile(target); };
  add_styles(entry, {.bold = 1.5, .cautious = 2, .target_boldness = boldness});
}

void add_ladder_styles(GameEntry& entry) {
  add_styles(entry, {.bold = 2, .cautious = 2, .target_boldness = boldness_of_ladder_target});
}

}  // namespace palestra
