// The game and its bot, for the program and for every library.
#include "liars_dice.hpp"
#include "policies/game_entry.hpp"
#include "policies/own_games.hpp"

/// Makes the lowest bid that it expects to be true, and calls when there is none. It never bluffs.
struct Honest {
  static LiarsDice::Move choose(const LiarsDice::View& view, palestra::Random& /*random*/) {
    for (LiarsDice::Move bid = 0; bid < LiarsDice::liar; ++bid) {
      const auto expected = std::ranges::count(view.cup, LiarsDice::face_of(bid)) + (view.rival_dice + 3) / 6;
      if (LiarsDice::objection(view, bid).empty() && LiarsDice::count_of(bid) <= expected) return bid;
    }
    return LiarsDice::liar;
  }
};

void palestra::add_own_games(Catalogue& catalogue) {
  GameEntry game = game_entry<LiarsDice>();
  add_bot<LiarsDice>(game, "honest", [](config::Reader& /*options*/) { return Honest{}; });
  catalogue.add(game);
}
