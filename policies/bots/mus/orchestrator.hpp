// The orchestrator: decides which agents a decision needs, and consults them in turn.
#pragma once

#include "policies/bots/mus/judge.hpp"

namespace palestra::mus {

struct Level {
  bool all_agents;  ///< Or only those of cards, probability and score.
  int samples;
  int deep_samples;
  double bluff_rate;
  Judge judge;
};

inline constexpr Level medio{.all_agents = false,
                             .samples = 90,
                             .deep_samples = 90,
                             .bluff_rate = 0.10,
                             .judge = {.risk_aversion = 0.35, .slip_rate = 0.3}};
inline constexpr Level profesional{.all_agents = true,
                                   .samples = 300,
                                   .deep_samples = 800,
                                   .bluff_rate = 0.07,
                                   .judge = {.risk_aversion = 0.25, .slip_rate = 0}};

class Orchestrator {
 public:
  explicit Orchestrator(const Level& level) : level_(level) {}

  Move choose(const View& view, Random& random) const;

  static bool should_cut(const View& view);
  static bool needs_deep_analysis(const View& view);

 private:
  Move bet(const View& view, Random& random) const;

  Level level_;
};

}  // namespace palestra::mus
