// The styles of Truco, for two players and for pairs.
#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/truco.hpp"
#include "policies/bots/entries.hpp"
#include "policies/game_styles.hpp"

namespace palestra {
namespace {

using namespace truco;

constexpr int least_honest_envido = 24;
constexpr int least_honest_ranks = 15;  ///< Of the two best cards, as in a 12 and an ancho falso.

/// A call, or a raise, with weak cards for it.
bool is_bluff(const Cards& dealt, Move move) {
  if (envido_calls.contains(move)) return envido_value(dealt) < least_honest_envido;
  const auto [first, second, third] = dealt;
  const int ranks = rank(first) + rank(second) + rank(third) - std::min({rank(first), rank(second), rank(third)});
  return truco_calls.contains(move) && ranks < least_honest_ranks;
}

bool is_bluff(const Cards& dealt, const pairs::AnyMove& move) {
  const Move* plain = std::get_if<Move>(&move);
  return plain != nullptr && is_bluff(dealt, *plain);
}

template <Game G>
void add_styles(GameEntry& entry, GameStyles styles) {
  // Throwing in a hand is rash, but nobody would call it bold.
  styles.choice_boldness = [](std::string_view name, float usual) { return name == name_of(Move::mazo) ? 0 : usual; };
  set_bluffs<G>(styles, [](const G::View& view, const G::Move& move) { return is_bluff(view.dealt, move); });
  entry.styles = std::make_shared<const GameStyles>(std::move(styles));
  entry.win_chance = win_chance_of;
}

}  // namespace

void add_truco_styles(GameEntry& entry) {
  add_styles<Truco>(entry, {.bold = 3, .cautious = 3, .bluffer = 4});
  add_styles<pairs::Pairs>(entry.variants.front(), {.bold = 3, .cautious = 3, .bluffer = 4});
}

}  // namespace palestra
