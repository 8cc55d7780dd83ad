#include "policies/bots/builtin.hpp"

#include "policies/bots/entries.hpp"
#include "policies/own_games.hpp"
#include "policies/trained/champions.hpp"

namespace palestra {

Catalogue builtin_catalogue() {
  Catalogue catalogue;
  for (GameEntry game : {truco_entry(), mus_entry(), clash_entry(), kuhn_entry(), leduc_entry()}) {
    game.champion = shipped_champion(game.name);
    for (GameEntry& variant : game.variants) variant.champion = shipped_champion(game.name + '_' + variant.variant);
    catalogue.add(std::move(game));
  }
#ifdef PALESTRA_HAS_OWN_GAMES
  add_own_games(catalogue);
#endif
  return catalogue;
}

}  // namespace palestra
