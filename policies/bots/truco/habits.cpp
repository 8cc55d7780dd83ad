#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/truco.hpp"
#include "policies/bots/entries.hpp"
#include "policies/bots/truco/situation.hpp"
#include "policies/count_habits.hpp"

namespace palestra {
namespace {

using namespace truco;

enum Chart : std::uint8_t { calls_truco, accepts_truco, calls_envido, accepts_envido };

/// By the two best cards dealt, since two tricks take the hand.
std::size_t strength_of(const Cards& dealt) {
  const auto [first, second, third] = dealt;
  const int ranks = rank(first) + rank(second) + rank(third) - std::min({rank(first), rank(second), rank(third)});
  return range_of(ranks, {11, 15, 18, 21});
}

void note(const Situation& now, Move move, std::vector<Habit>& habits) {
  const std::size_t strength = strength_of(now.dealt);
  const std::size_t envido = range_of(envido_value(now.dealt), {20, 24, 27, 30});
  if (now.side_bet.waiting()) {
    if (!now.side_bet.of_flores) habits[accepts_envido].note(envido, move != Move::no_quiero);
    return;
  }
  if (now.legal.contains(Move::envido)) habits[calls_envido].note(envido, envido_calls.contains(move));
  if (envido_calls.contains(move)) return;  // the truco can wait
  if (now.truco.waiting) habits[accepts_truco].note(strength, move == Move::quiero || truco_calls.contains(move));
  if (now.legal.contains(Move::truco)) habits[calls_truco].note(strength, move == Move::truco);
}

void note_alone(const View& view, Move move, std::vector<Habit>& habits) { note(Situation(view), move, habits); }

void note_in_pair(const pairs::View& view, const pairs::AnyMove& move, std::vector<Habit>& habits) {
  if (const Move* plain = std::get_if<Move>(&move)) note(Situation(view), *plain, habits);
}

}  // namespace

std::vector<Habit> truco_habits(const Ruleset& ruleset, std::span<const Record> records) {
  const std::vector<std::string> strengths = {"very weak", "weak", "middling", "strong", "very strong"};
  const std::vector<std::string> envidos = {"0 to 7", "20 to 23", "24 to 26", "27 to 29", "30 to 33"};
  const std::vector<Habit> charts = {{"Calls truco, by the cards dealt (with weak ones it is bluffing)", strengths},
                                     {"Accepts or raises a truco call, by the cards dealt", strengths},
                                     {"Calls envido, by its points (with few it is bluffing)", envidos},
                                     {"Accepts or raises an envido, by its points", envidos}};
  if (ruleset.info.seats == pairs::seats) return count_habits<pairs::Pairs>(ruleset, records, charts, note_in_pair);
  return count_habits<Truco>(ruleset, records, charts, note_alone);
}

}  // namespace palestra
