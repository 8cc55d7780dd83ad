#pragma once

#include "learner/options.hpp"

namespace palestra {

/// Throws `UsageError`, naming the options to lower, if a minibatch or a worker's batch would not fit in its device's
/// memory. The backends must have been `require`d.
void check_memory(const TrainConfig& config, int ranks, bool has_workers);

}  // namespace palestra
