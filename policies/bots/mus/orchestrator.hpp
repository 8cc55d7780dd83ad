// The orchestrator: decides which agents a decision needs, and consults them in turn.
#pragma once

#include "engine/json.hpp"
#include "policies/bots/mus/judge.hpp"
#include "policies/bots/mus/player_model.hpp"
#include "policies/bots/mus/self_critique.hpp"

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

/// What a memory brings to one table. Null stands for nothing known.
struct Recall {
  std::array<const PlayerModel*, seats> models{};
  const SelfCritique* critique = nullptr;
};

/// All that went into a betting decision.
struct Deliberation {
  Rivals rivals;
  Situation situation;
  double forecast = 0;   ///< The chance of winning, before the self-critique corrected it.
  double certainty = 0;  ///< In the corrected chance.
  Ruling ruling;
};

class Orchestrator {
 public:
  explicit Orchestrator(const Level& level) : level_(level) {}

  /// Among strangers.
  Move choose(const View& view, Random& random) const;
  Move explain(const View& view, Random& random, Json& reasons, const Recall& recall = {}) const;
  /// For a seat that is due to bet.
  Deliberation deliberate(const View& view, const Recall& recall, Random& random) const;

  static bool should_cut(const View& view);
  static bool needs_deep_analysis(const View& view);

 private:
  Level level_;
};

}  // namespace palestra::mus
