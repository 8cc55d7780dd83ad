#include "actors/drivers.hpp"
#include "learner/rollout.hpp"

namespace palestra {

void train_serially(Run& run, const TrainConfig& config, const Launch& launch) {
  Rollout rollout(config.play, run.worker_seed());
  Intake intake(config.ppo);
  Status status{.report = run.report(), .traffic = {.workers = 1}};
  while (!run.finished() && !launch.stop.stop_requested()) {
    const auto batch = intake.take(run.orders().weights->version);
    if (!batch) {
      intake.add(rollout.collect(run.orders(), launch.stop));
      continue;
    }
    run.train(*batch, launch.stop);
    if (const auto evaluation = run.evaluation_due() ? evaluate(run.policy(), config, launch.stop) : std::nullopt) {
      run.record(*evaluation);
      status.evaluation = *evaluation;
    }
    status.report = run.report();
    status.intake = intake.totals();
    launch.on_status(status);
  }
}

}  // namespace palestra
