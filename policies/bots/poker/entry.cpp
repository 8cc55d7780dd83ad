#include "engine/poker/exact.hpp"
#include "policies/bots/entries.hpp"
#include "policies/count_habits.hpp"
#include "policies/game_entry.hpp"

namespace palestra {
namespace {

using poker::Move;
using poker::View;

enum Chart : std::uint8_t { bets, calls };

void note(const View& view, Move move, std::vector<Habit>& habits) {
  const int rank = poker::rank(view.card);
  const int holding = view.board && poker::rank(*view.board) == rank ? poker::Rules::ranks : rank;
  if (view.allows(Move::fold)) {
    habits[calls].note(holding, move != Move::fold);
  } else {
    habits[bets].note(holding, move == Move::raise);
  }
}

template <Game G>
double exploitability_of(const Ruleset& ruleset, const ChoiceProbabilities& player) {
  const poker::Rules& rules = dynamic_cast<const RulesetOf<G>&>(ruleset).typed_rules();
  const std::vector<View> views = information_states(rules);
  Batch rows(ruleset.encoding);
  for (const View& view : views) add_observation<G>(view, rows);
  const std::vector<float> flat = player(rows.view(), previous_states(rules));
  std::vector<poker::Probabilities> probabilities(views.size());
  for (auto next = flat.begin(); poker::Probabilities& row : probabilities) {
    next = std::ranges::copy_n(next, std::ssize(row), row.begin()).in;
  }
  return exploitability(rules, poker::tabulated(views, probabilities));
}

template <Game G>
GameEntry poker_entry() {
  GameEntry entry = game_entry<G>();
  entry.exploitability = exploitability_of<G>;
  entry.habits = [](const Ruleset& ruleset, std::span<const Record> records) {
    const std::vector<std::string> holdings = {"jack", "queen", "king", "a pair"};
    return count_habits<G>(ruleset, records,
                           {{"Bets, by its card (with a jack it is bluffing)", holdings},
                            {"Calls or raises a bet, by its card", holdings}},
                           note);
  };
  return entry;
}

}  // namespace

GameEntry kuhn_entry() { return poker_entry<poker::Kuhn>(); }
GameEntry leduc_entry() { return poker_entry<poker::Leduc>(); }

}  // namespace palestra
