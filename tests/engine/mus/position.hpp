#pragma once

#include <sstream>

#include <nlohmann/json.hpp>

#include "engine/mus/mus.hpp"
#include "engine/record.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::istringstream stream(text);
  std::vector<std::string> parts;
  for (std::string part; std::getline(stream >> std::ws, part, separator);) parts.push_back(part);
  return parts;
}

/// Such as "12o 12e 11o 1o".
inline mus::Cards cards_of(const std::string& text) {
  mus::Cards cards{};
  std::ranges::transform(split(text, ' '), cards.begin(), mus::card_named);
  return cards;
}

inline const mus::Holding& holding_of(const std::string& cards, const mus::HouseRules& house = {}) {
  return mus::Ranking::under(house).of(cards_of(cards));
}

/// Such as "0:corto, 0:envido 2".
inline void play(mus::Mus& game, const std::string& moves) {
  for (const std::string& written : split(moves, ',')) {
    const auto [seat, text] = RecordedMove::parse(written);
    game.play(seat, mus::move_named(text));
  }
}

inline const std::string all_pass = "0:paso, 1:paso, 2:paso, 3:paso,";
inline const std::string all_mus = "0:mus, 1:mus, 2:mus, 3:mus,";
inline const std::string no_signs = "0:sin_sena, 1:sin_sena, 2:sin_sena, 3:sin_sena,";

/// A hand with seat 0 as mano. Unless others are given, seat 0 has two kings and 31, seat 1 two aces, seat 2 a total of
/// 28, and seat 3 a total of 30.
struct Deal {
  std::array<std::string, mus::seats> hands = {"12o 12e 11o 1o", "1c 2o 4o 5o", "10o 7o 6o 5b", "11e 10e 6e 4e"};
  std::string moves;
  mus::Scores scores{};
  mus::HouseRules house;

  mus::Mus game(std::uint64_t seed = 1) const {
    Json start = {{"mano", 0}, {"scores", scores}};
    for (const std::string& hand : hands) start["hands"].push_back(split(hand, ' '));
    mus::Mus dealt({.house = house}, seed, start);
    play(dealt, moves);
    return dealt;
  }

  /// Of the first seat that is due.
  mus::View view() const {
    const mus::Mus now = game();
    return now.view(now.due().first());
  }
};

}  // namespace palestra::test
