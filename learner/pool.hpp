#pragma once

#include <filesystem>

#include "learner/log.hpp"
#include "learner/options.hpp"
#include "learner/orders.hpp"

namespace palestra {

struct PoolState {
  std::vector<std::int64_t> members;  ///< Each one's version, oldest first.
  Random random;

  bool operator==(const PoolState&) const = default;
};

/// The run's past selves, each a policy file in one folder. Only the few that are resident are ever in memory.
class Pool {
 public:
  Pool(std::filesystem::path folder, const PoolOptions& options, PoolState state)
      : folder_(std::move(folder)), options_(options), state_(std::move(state)) {}

  /// When the pool is full a random earlier member leaves, so that members thin out with age.
  void add(std::int64_t version, const Policy& policy);

  /// Draws the members that workers will hold, the same until the next `add`, so that resuming changes nothing. One
  /// whose file is missing or damaged leaves the pool, with a warning.
  Lineup draw_residents(const Ruleset& ruleset, const Log& log);

  /// Deletes the files of those that have left. Call it once a checkpoint without them is safe.
  void sweep() const;

  const PoolState& state() const { return state_; }

 private:
  std::filesystem::path file_of(std::int64_t version) const;

  std::filesystem::path folder_;
  PoolOptions options_;
  PoolState state_;
};

}  // namespace palestra
