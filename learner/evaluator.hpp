#pragma once

#include "learner/log.hpp"
#include "learner/match.hpp"
#include "learner/options.hpp"

namespace palestra {

/// A policy's matches against each of some rivals. Nothing in it needs a file, so any thread can play them.
struct Fixtures {
  Contestant player;
  std::vector<Contestant> rivals;
  int games = 0;  ///< Against each.
  std::uint64_t seed = 0;

  /// Against `evaluation.players`.
  static Fixtures to_evaluate(const Policy& policy, const TrainConfig& config);
};

struct Evaluation {
  std::string player;
  std::int64_t decisions = 0;                                ///< That the policy had been trained on.
  std::vector<std::pair<std::string, MatchResult>> results;  ///< By rival.
};

/// Gives nothing if it is stopped. A game that fails is an error or, given a log, leaves its rival out with a warning.
std::optional<Evaluation> evaluate(const Fixtures& fixtures, const PlayConfig& play, const std::stop_token& stop,
                                   const Log& log = {});

}  // namespace palestra
