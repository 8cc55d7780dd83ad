// Plays a match's games, some hundreds at a time.
#pragma once

#include "learner/evaluation/match.hpp"

namespace palestra {

/// Who sits where. Each deal is played `rotation` times: in its k-th game the first side has team k, and the second
/// side every other team. With a rotation of 1, the first side has every seat.
class Seating {
 public:
  Seating(std::array<Side, 2> sides, const EnvSpec& spec, int rotation);

  int rotation() const { return rotation_; }
  Team first_team(int env_id) const { return env_id % rotation_; }
  int side_at(int env_id, Seat seat) const { return rotation_ == 1 || seat_teams_[seat] == first_team(env_id) ? 0 : 1; }
  const NamedPlayer& at(int env_id, Seat seat) const;
  std::vector<std::string> names_at(int env_id) const;

  /// Each just once, however many seats it has.
  const std::vector<Player*>& players() const { return players_; }
  /// Those of them that have a memory.
  const std::vector<Player*>& learners() const { return learners_; }

 private:
  std::array<Side, 2> sides_;
  std::vector<Team> seat_teams_;
  int rotation_;
  std::vector<int> places_;  ///< Of each seat in its team.
  std::vector<Player*> players_;
  std::vector<Player*> learners_;
};

/// Gets a wave's endings in order. A wave holds whole deals, unless it is the last.
using WaveVisitor = std::function<void(std::span<const Ending>, const VectorEnv&)>;

struct Played {
  std::int64_t decisions = 0;
  std::int64_t dropped = 0;
};

/// Gives nothing if it is stopped.
std::optional<Played> play_waves(const Ruleset& ruleset, const Seating& seating, const MatchOptions& options,
                                 const WaveVisitor& visit);

}  // namespace palestra
