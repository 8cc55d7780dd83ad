// The judge: weighs each candidate's gain against its risk, and picks one.
#pragma once

#include "policies/bots/mus/strategy_agent.hpp"

namespace palestra::mus {

struct Ruling {
  Candidates ranked;  ///< By merit, best first. Equal ones keep their order.
  int chosen = 0;
  double confidence = 0;

  const Candidate& choice() const { return ranked.begin()[chosen]; }
};

struct Judge {
  double risk_aversion;
  double slip_rate;  ///< How often it takes the runner-up of a close decision.

  /// `certainty` is the confidence in the chance of winning: risk counts only as far as that is in doubt.
  Ruling rule(const Candidates& candidates, double appetite, double certainty, Random& random) const;
};

}  // namespace palestra::mus
