#pragma once

#include "learner/match.hpp"
#include "learner/options.hpp"

namespace palestra {

struct Evaluation {
  std::int64_t decisions = 0;                                ///< That the policy had been trained on.
  std::vector<std::pair<std::string, MatchResult>> results;  ///< By opponent.
};

/// Plays a policy against each of `evaluation.players`. Gives nothing if it is stopped.
std::optional<Evaluation> evaluate(const Policy& policy, const TrainConfig& config, const std::stop_token& stop);

}  // namespace palestra
