// The styles of Mus.
#include "engine/mus/mus.hpp"
#include "policies/bots/entries.hpp"
#include "policies/game_styles.hpp"

namespace palestra {
namespace {

using namespace mus;

constexpr int least_honest_percentile = 128;  ///< Out of 255.

/// A bet, or a raise, with a hand in the worse half for the lance.
bool is_bluff(const View& view, const Move& move) {
  return is_bet(move.act) && view.holding->percentile[view.hand.lance()] < least_honest_percentile;
}

}  // namespace

void add_mus_styles(GameEntry& entry) {
  GameStyles styles{.bold = 6, .cautious = 6, .bluffer = 4};
  set_bluffs<Mus>(styles, is_bluff);
  entry.styles = std::make_shared<const GameStyles>(std::move(styles));
  entry.win_chance = win_chance_of;
}

}  // namespace palestra
