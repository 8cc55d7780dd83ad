// Hints and reviews. Both judge a move by the adviser's value of it, which is a function of the seat's view alone.
#pragma once

#include "policies/contestant.hpp"

namespace palestra {

/// One decision of a match, judged.
struct ReviewedMove {
  int decision;  ///< How many unforced moves, of any seat, the record has before it.
  Seat seat;
  std::string played;
  std::string best;
  /// Both are absent if the adviser has no values, and `value` also for a move that is none of its actions.
  std::optional<double> value;
  std::optional<double> best_value;

  std::optional<double> cost() const;
  Json write() const;
};

/// A player's opinion of moves. What it is given must outlive it.
class Adviser {
 public:
  /// `game` is the entry under the rules.
  Adviser(const Player& player, bool has_values, const GameEntry& game, const Ruleset& ruleset)
      : player_(player), has_values_(has_values), game_(game), ruleset_(ruleset) {}

  /// Whether the player has learnt a value for each move: a policy that was trained with the action-value critic.
  static bool has_values(const Contestant& contestant);
  bool has_values() const { return has_values_; }
  /// Of its values: "win_chance", "reward", or null if it has none.
  Json unit() const;

  /// For a seat that is due: the `best` move, the `unit`, and the `moves` that it knows, best first. Each has the
  /// `probability` that the adviser plays it, if it gives one, and its `value`, if it has values.
  Json hint(const HostedMatch& match, Seat seat) const;
  /// Each unforced move that the record names, in order: one seat's, or else everybody's.
  std::vector<ReviewedMove> review(const Record& record, std::optional<Seat> seat = std::nullopt) const;

 private:
  /// The `moves` of a hint, from the adviser's reasons.
  Json ranked(const Json& reasons) const;
  std::vector<float> recurrent_state(const HostedMatch& match, Seat seat) const;

  const Player& player_;
  bool has_values_;
  const GameEntry& game_;
  const Ruleset& ruleset_;
};

}  // namespace palestra
