#pragma once

#include <fstream>
#include <sstream>

#include <nlohmann/json.hpp>

#include "engine/record.hpp"
#include "engine/truco/truco.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

inline std::vector<std::string> words(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// A hand with seat 0 as mano. Cards and moves are separated by spaces.
struct Position {
  std::string mano = "7o 6o 3c";
  std::string pie = "5e 4e 12b";
  std::string moves;
  truco::Scores scores{};

  truco::Truco under(const truco::Rules& rules) const {
    truco::Truco game(rules, 1, {{"mano", 0}, {"scores", scores}, {"hands", Json::array({words(mano), words(pie)})}});
    for (const std::string& written : words(moves)) {
      const auto [seat, text] = RecordedMove::parse(written);
      game.play(seat, truco::move_named(text));
    }
    return game;
  }
};

inline Json worked_examples() { return Json::parse(std::ifstream(source_file("tests/data/truco-worked.json"))); }

inline std::vector<Json> worked_examples(std::string_view kind) {
  const Json all = worked_examples();
  std::vector<Json> found;
  for (const Json& example : all["cases"]) {
    if (example["kind"].get<std::string>() == kind) found.push_back(example);
  }
  return found;
}

inline std::vector<truco::Cards> every_hand() {
  std::vector<truco::Cards> hands;
  for (std::uint8_t high = 0; high < truco::deck_size; ++high) {
    for (std::uint8_t middle = 0; middle < high; ++middle) {
      for (std::uint8_t low = 0; low < middle; ++low) {
        hands.push_back({truco::Card{high}, truco::Card{middle}, truco::Card{low}});
      }
    }
  }
  return hands;
}

}  // namespace palestra::test
