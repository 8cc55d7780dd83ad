// What a report shows of some matches of the ladder: deck against deck, and each card's use and places.
#include <map>

#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/ruleset_of.hpp"
#include "policies/bots/entries.hpp"

namespace palestra {
namespace {

using clash::columns;
using clash::enemy_of;
using clash::rows;
using clash::Tile;
using namespace clash::ladder;

/// The side of a cell in the maps of places, in tiles.
constexpr int cell = 2;

std::vector<std::string> blanks(int count) { return std::vector<std::string>(count); }

class Tally {
 public:
  explicit Tally(const GameRules& rules) : rules_(rules) {}

  void add(const Record& record) {
    const Ladder game = Ladder::replay(rules_, record, [&](const Ladder& now, Seat seat, const Move& move) {
      if (!move.is_wait()) add_play(now.deck(seat), now.match().player(seat).hand[move.slot], move.tile);
    });
    for (const Seat seat : {0, 1}) {
      const auto deck = named(game.deck(seat));
      const auto rival = named(game.deck(enemy_of(seat)));
      if (!deck || !rival) continue;
      Habit::Situation& pair = results_[{*deck, *rival}];
      pair.chances += 1;
      pair.taken += game.winner() ? static_cast<double>(game.winner() == seat) : 0.5;
    }
  }

  std::vector<Habit> habits() {
    std::vector<Habit> all;
    all.reserve(1 + uses_.size() + places_.size());
    if (!results_.empty()) all.push_back(win_rates());
    for (const auto& [deck, habit] : uses_) all.push_back(habit);
    for (const auto& [card, habit] : places_) all.push_back(habit);
    return all;
  }

 private:
  /// A place in `Rules::decks`.
  std::optional<std::size_t> named(const Deck& deck) const {
    const auto found = std::ranges::find_if(
        rules_.decks, [&](const NamedDeck& one) { return std::ranges::is_permutation(one.cards, deck); });
    return found == rules_.decks.end() ? std::nullopt : std::optional<std::size_t>(found - rules_.decks.begin());
  }

  void add_play(const Deck& deck, int card, Tile tile) {
    const auto index = named(deck);
    if (!index) return;
    const NamedDeck& listed = rules_.decks[*index];
    if (!uses_.contains(*index)) {
      std::vector<std::string> names(deck_size);
      std::ranges::transform(listed.cards, names.begin(), [&](int one) { return rules_.card(one).name; });
      uses_.emplace(*index, Habit(listed.name, names)).first->second.heading = "Each card's share of its deck's plays";
    }
    for (int place = 0; place < deck_size; ++place) uses_.at(*index).note(place, listed.cards[place] == card);

    if (!places_.contains(card)) {
      const Habit map = Habit::grid(rules_.card(card).name, blanks(rows / cell), blanks(columns / cell));
      places_.emplace(card, map).first->second.heading =
          "Where each card is played, with its owner's king at the bottom";
    }
    Habit& map = places_.at(card);
    const std::size_t played = (rows - 1 - tile.row) / cell * (columns / cell) + tile.column / cell;
    for (std::size_t place = 0; place < map.situations.size(); ++place) map.note(place, place == played);
  }

  Habit win_rates() {
    std::vector<std::size_t> met;
    std::vector<std::string> names;
    for (const auto& [pair, result] : results_) {
      if (!met.empty() && met.back() == pair.first) continue;
      met.push_back(pair.first);
      names.push_back(rules_.decks[pair.first].name);
    }
    Habit table = Habit::grid("The win rate of the row's deck against the column's", names, names);
    for (std::size_t place = 0; place < table.situations.size(); ++place) {
      table.situations[place] = results_[{met[place / met.size()], met[place % met.size()]}];
    }
    return table;
  }

  const GameRules& rules_;
  std::map<std::pair<std::size_t, std::size_t>, Habit::Situation> results_;
  std::map<std::size_t, Habit> uses_;
  std::map<int, Habit> places_;
};

}  // namespace

std::vector<Habit> ladder_habits(const Ruleset& ruleset, std::span<const Record> records) {
  Tally tally(dynamic_cast<const RulesetOf<Ladder>&>(ruleset).typed_rules());
  for (const Record& record : records) tally.add(record);
  return tally.habits();
}

}  // namespace palestra
