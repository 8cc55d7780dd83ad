#pragma once

#include "actors/transport/roster.hpp"
#include "actors/transport/traffic.hpp"
#include "learner/evaluation/evaluation.hpp"
#include "learner/run/report.hpp"

namespace palestra {

struct RankStatus {
  int workers = 0;
  std::int64_t decisions = 0;  ///< That it has given to batches.
};

/// What has come to the run's servers, added up over the ranks.
struct TransportTotals {
  QueueTotals queue;
  transport::Traffic traffic;
  std::vector<RankStatus> ranks;
  transport::Roster roster = transport::empty_roster();
};

/// What a learner and its own workers have of their machine.
struct Capacity {
  static constexpr int most_useful_threads = 8;  ///< A minibatch is too small to share among more.

  int cpus = 1;
  int learner_threads = 1;
  int local_workers = 0;
  bool on_gpu = false;
};

/// The latest word from each part of a run.
struct Status {
  Report report;
  QueueTotals queue;
  transport::Traffic traffic;
  Evaluation evaluation;
  PhaseTimes aside;  ///< What the learner's other threads have spent.
  std::vector<RankStatus> ranks;
  transport::Roster roster = transport::empty_roster();  ///< The other ranks, and every rank's worker processes.
  std::optional<Capacity> capacity;  ///< Nothing while playing and training take turns on one thread.
  double final_return = NAN;         ///< Seat 0's mean, by the policy that a finished run gives.
  transport::ClientState client;     ///< All that a worker process has.

  PhaseTimes learner_times() const { return PhaseTimes(report.times) += aside; }
};

using StatusListener = std::function<void(const Status&)>;

}  // namespace palestra
