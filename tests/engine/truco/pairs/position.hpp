#pragma once

#include "engine/truco/pairs/pairs.hpp"
#include "tests/engine/truco/position.hpp"

namespace palestra::test {

using truco::pairs::Pairs;

/// A hand in pairs. Cards are separated by spaces, and moves by commas.
struct PairsPosition {
  std::array<std::string, 4> hands = {"7o 6o 3c", "5e 4e 12b", "1e 2b 10c", "1b 3b 6c"};
  std::string moves;
  std::string rules;
  truco::Scores scores{};
  Seat mano = 0;

  Pairs game() const {
    Json start = {{"mano", mano}, {"scores", scores}};
    for (const std::string& hand : hands) start["hands"].push_back(words(hand));
    Pairs game(rules_of<Pairs>(rules), 1, start);
    std::istringstream stream(moves);
    for (std::string written; std::getline(stream >> std::ws, written, ',');) {
      const auto [seat, text] = RecordedMove::parse(written);
      game.play(seat, Pairs::parse_move(text));
    }
    return game;
  }

  /// That of the first seat that is due.
  Pairs::View view() const {
    const Pairs reached = game();
    return reached.view(reached.due().first());
  }
};

}  // namespace palestra::test
