// The two ways of feeding a run. Each returns once the run has finished or a stop is requested.
#pragma once

#include "actors/training.hpp"
#include "actors/wire/socket.hpp"
#include "learner/lessons.hpp"
#include "learner/run.hpp"

namespace palestra {

/// Rollout, intake, update and evaluation take turns on this thread.
void train_serially(Run& run, const TrainConfig& config, const Launch& launch);

/// Each has its actors. `socket` is from `wire::learner_socket`.
void train_concurrently(Run& run, const TrainConfig& config, const Catalogue& catalogue, const Launch& launch,
                        zmq::context_t& context, zmq::socket_t socket);

/// On the calling thread too, since the file is on this machine. Returns when PPO is to take over.
void imitate_records(Run& run, const TrainConfig& config, const Launch& launch, Lessons& lessons);

}  // namespace palestra
