#include <cmath>

#include "actors/drivers.hpp"
#include "actors/learner_actors.hpp"
#include "actors/worker_actors.hpp"
#include "core/machine.hpp"

namespace palestra {
namespace {

int local_workers(const TrainConfig& config, const Launch& launch) {
  return launch.workers.value_or(std::max(1, static_cast<int>(std::lround(usable_cpus() * config.worker_share))));
}

/// Native threads sleep between jobs, so they and the workers can
/// take the same cores by need; LibTorch's spin.
int learner_threads(const PpoOptions& ppo, int workers) {
  if (ppo.threads > 0) return ppo.threads;
  return std::clamp(usable_cpus() - (ppo.backend == Backend::native ? 0 : workers), 1, Capacity::most_useful_threads);
}

/// Passes on the actors' news until the run finishes, a stop is requested, or an actor fails. Several ranks
/// hear of a stop from their servers, which first agree on it.
std::optional<std::string> watch(const caf::scoped_actor& self, Status status, const Launch& launch) {
  std::optional<std::string> failure;
  bool finished = false;
  while (!finished && !failure && (launch.place || !launch.stop.stop_requested())) {
    self->receive([&](const Mail<Report>& report) { status.report = report.body; },
                  [&](const Mail<Evaluation>& evaluation) { status.evaluation = evaluation.body; },
                  [&](const Mail<TransportTotals>& totals) {
                    status.queue = totals.body.queue;
                    status.traffic = totals.body.traffic;
                    status.ranks = totals.body.ranks;
                    status.roster = totals.body.roster;
                  },
                  [&](const Mail<PhaseTimes>& times) { status.aside += times.body; },
                  [&](const Mail<Finished>& /*finished*/) { finished = true; },
                  [&](const caf::down_msg& down) { failure = cause_of(down); });
    launch.on_status(status);
  }
  return failure;
}

}  // namespace

int threads_to_train(const TrainConfig& config, const Launch& launch) {
  const int workers = local_workers(config, launch);
  return launch.serial ? service_threads / 2 : service_threads + workers + learner_threads(config.ppo, workers);
}

void train_concurrently(const Rank& rank, const TrainConfig& config, const Catalogue& catalogue, const Launch& launch) {
  const int workers = local_workers(config, launch);
  const Status initial{.report = rank.run != nullptr ? rank.run->report() : Report{},
                       .capacity = Capacity{usable_cpus(), learner_threads(config.ppo, workers), workers,
                                            config.ppo.backend == Backend::cuda}};
  std::stop_source leave;
  const std::stop_callback on_stop(launch.stop, [&] { leave.request_stop(); });

  ActorSystemConfig scheduler;
  caf::actor_system system(scheduler);
  const caf::scoped_actor self(system);
  ActorGuard guard;
  const auto adopt = [&](const caf::actor& actor) {
    self->monitor(actor);
    guard.add(actor);
  };
  const LearnerContext context{
      rank,          &config, learner_threads(config.ppo, workers),         workers, caf::actor_cast<caf::actor>(self),
      guard.token(), leave,   launch.place ? launch.place->own_address : ""};
  spawn_learner_actors(system, context, adopt);
  if (workers > 0) {
    auto client = std::make_shared<transport::WorkerClient>(*rank.context, transport::Destination{net::local_endpoint},
                                                            workers, catalogue);
    adopt(spawn_client(system, std::move(client), workers));
  }
  const auto failure = watch(self, initial, launch);
  if (!failure) return;
  rank.ranks->abandon(*failure);  // first, since an actor may be waiting for the other ranks
  throw std::runtime_error(*failure);
}

}  // namespace palestra
