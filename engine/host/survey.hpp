#pragma once

#include "engine/env_spec.hpp"
#include "engine/host/host_pool.hpp"

namespace palestra::host {

class HostEnv;

/// What a little random play shows of an environment. The same seeds are played each time.
class Survey {
 public:
  /// Throws `FatalError` if the environment cannot be played.
  explicit Survey(const std::shared_ptr<HostPool>& pool);

  /// Agents whose returns were always equal, and not always 0, are a team.
  std::vector<Team> teams() const;
  /// Whether two agents were given the same observation, so that a network could not tell whom it plays.
  bool confuses_agents() const { return confuses_agents_; }
  Traits traits(const std::vector<Team>& seat_teams) const;

 private:
  void note_turn(const HostEnv& env, const Turn& turn);
  void note_returns(int env_id, std::span<const double> earned);
  bool has_seen_enough(Seconds elapsed) const;

  std::vector<std::size_t> episodes_;    ///< By match: its place in `returns_`.
  std::map<std::size_t, Seat> seen_by_;  ///< By an observation's hash: the first seat that was given it.
  std::string declared_rewards_;
  std::vector<std::vector<double>> returns_;  ///< By seat and episode, unfinished ones included.
  std::int64_t decisions_ = 0;
  int ended_ = 0;
  bool confuses_agents_ = false;
};

}  // namespace palestra::host
