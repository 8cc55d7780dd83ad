// The learner's actors. Each is detached, and tells the `watcher` how it is doing.
//
//     socket <-> server -- TrainBatch ---> learner -- EvaluationJob --> evaluator, league evaluator
//                       <-- RolloutSetup --        <-- Evaluation ----
//
// No mailbox can grow: a batch goes only to an idle learner, and a job only to an idle evaluator.
#pragma once

#include "actors/caf_support.hpp"
#include "actors/drivers.hpp"

namespace palestra {

/// To the watcher, from the learner or, once several ranks agree, from the server.
struct Finished {};

struct LearnerContext {
  Rank rank;
  const TrainConfig* config;
  int threads;
  int local_workers;
  caf::actor
      watcher;  ///< Gets each `Report`, `Evaluation` and `TransportTotals`, `PhaseTimes` to add up, and `Finished`.
  std::stop_token stop;
  std::stop_source leave;   ///< Asks all the ranks to stop before their next update.
  std::string own_address;  ///< By which rank 0 knows this machine; empty for a learner on its own.
};

/// `adopt` gets each actor as it starts, since a later one may fail to.
void spawn_learner_actors(caf::actor_system& system, const LearnerContext& context,
                          const std::function<void(const caf::actor&)>& adopt);

}  // namespace palestra
