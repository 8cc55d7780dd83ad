#pragma once

#include <cmath>

#include "learner/algorithms/algorithm.hpp"

namespace palestra {

/// Where a run stands after an update.
struct Report {
  std::int64_t decisions = 0;  ///< Trained on, over the whole run.
  std::int64_t exploiter_decisions = 0;
  std::int64_t version = 0;
  double progress = 0;    ///< Of the run.
  double invocation = 0;  ///< The share of this invocation that is done.
  Seconds elapsed{0};     ///< In this invocation.
  Seconds trained{0};     ///< Of that, since its first batch came.
  Seconds left{0};        ///< Of this invocation.
  double rate = 0;        ///< Decisions a second, over the last few seconds.
  double learning_rate = 0;
  double lag = 0;
  std::int64_t pool_size = 0;
  double rating = NAN;           ///< Of the newest rated snapshot.
  std::int64_t checkpoints = 0;  ///< Written by this invocation.
  std::int64_t checkpoint_failures = 0;
  Seconds busy{0};            ///< In updates, and the snapshots and checkpoints that fall due with them.
  bool of_exploiter = false;  ///< The update was an exploiter's, so `terms` and `learning_rate` are older.
  LossTerms terms;
  PhaseTimes times;  ///< Of this invocation.
  QueueTotals queue;
};

}  // namespace palestra
