#pragma once

#include <nlohmann/json.hpp>

#include "clash_games.hpp"
#include "engine/vector_env_of.hpp"
#include "seeded_env.hpp"

namespace palestra::python {

/// What a seat saw at one moment, with the rules that the view points to.
template <Game G>
struct ClashView {
  GameRules rules;
  G::View view;
};

/// Throws unless they are rules of `G`, which here and below is `Clash` or `Ladder`.
template <Game G>
const G::Rules& clash_rules(const GameRules& rules);

/// Matches of Clash. Unlike `VectorEnv::advance`, these stop at every step, even one in which a seat can only wait.
template <Game G>
class ClashMatches {
 public:
  /// A native player, which is asked once in `interval` frames, or at every step if that is less often.
  struct Seated {
    std::optional<Contestant> contestant;
    int interval = 1;
  };

  /// By seat. A native player chooses for itself where there is none, and an empty seat waits.
  using Actions = std::array<std::optional<std::int64_t>, 2>;

  ClashMatches(GameRules rules, int count, const std::array<Seated, 2>& seats, bool keep_records);

  const GameRules& rules() const { return rules_; }
  Seated seated(Seat seat) const { return {players_[seat].contestant, intervals_[seat]}; }
  bool keeps_records() const { return keep_records_; }
  std::size_t size() const { return envs_.size(); }
  void seed(std::size_t index, std::uint64_t seed) { envs_.at(index).seed(seed); }
  void deal(std::size_t index);

  /// Runs one step. A play that the rules forbid counts as a wait. A refusal changes nothing.
  void step(std::size_t index, const Actions& actions);

  SeededEnv::History history(std::size_t index) const { return envs_.at(index).history(); }
  void restore(std::size_t index, const SeededEnv::History& history);

  const G& game(std::size_t index) const { return match(index).game(0); }
  /// Whether the seat's last action was legal.
  bool was_valid(std::size_t index, Seat seat) const;
  Record record(std::size_t index) const { return rules_.ruleset->record(match(index), 0); }

 private:
  /// In a table's history, which has an action for each seat at each step.
  static constexpr int no_action = -1;

  VectorEnvOf<G>& match(std::size_t index) const;

  GameRules rules_;
  std::array<SeatPlayer, 2> players_;
  std::array<int, 2> intervals_;
  int frames_per_step_;
  bool keep_records_;
  std::vector<SeededEnv> envs_;
  std::vector<std::array<bool, 2>> refused_;  ///< Which last actions became waits before the game saw them.
};

/// A finished match, as one seat lived it.
template <Game G>
struct ClashReplay {
  static constexpr std::size_t max_steps = 100'000;

  std::vector<int> actions;    ///< [steps]
  std::vector<double> earned;  ///< [steps + 1]
  std::map<std::size_t, ClashView<G>> views;
  std::optional<Team> winner;

  /// Keeps the view before each of the `wanted` steps. One past the last step is the end.
  static ClashReplay of(const Record& record, Seat seat, std::vector<std::size_t> wanted);
};

void expect_clash_seat(Seat seat);

}  // namespace palestra::python
