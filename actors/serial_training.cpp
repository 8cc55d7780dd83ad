#include "actors/drivers.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "learner/data/sampler_state.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "learner/run/training_loop.hpp"

namespace palestra {
namespace {

/// Where the experience of a serial run comes from.
struct Sampler {
  std::string name;  ///< Its key in the saved state.
  std::function<Parcel(PhaseTimes&)> collect;
  std::function<Json()> state;
  std::function<void(const Json&)> restore;  ///< If it throws, the sampler is as new.
};

void resume(const Run& run, const TrainConfig& config, const Sampler& sampler, ExperienceQueue& queue) try {
  const auto bytes = run.saved_sampler_state();
  const Json state = bytes ? sampler_state::parse(*bytes) : Json();
  if (!state.contains(sampler.name)) return;
  sampler.restore(state[sampler.name]);
  queue.restore(state.at("queue"), config.play);
} catch (const std::exception& error) {
  log_warning("dealing new matches, as those in progress cannot be restored: ", error.what());
}

/// Collects and trains in turn, for as long as `going` holds, and then saves. A stop waits for the end of the parcel
/// or the update, so that a resumed run takes the very same steps.
void alternate(Run& run, const TrainConfig& config, const Launch& launch, ExperienceQueue& queue,
               const Sampler& sampler, const std::function<bool()>& going) {
  resume(run, config, sampler, queue);
  run.keep_sampler_state([&] {
    return sampler_state::to_bytes({{sampler.name, sampler.state()}, {"queue", queue.state(config.play.encoding)}});
  });
  const auto forget = [](Run* its) { its->keep_sampler_state({}); };
  const std::unique_ptr<Run, decltype(forget)> until_return(&run, forget);

  Status status{.report = run.report(), .traffic = {.workers = 1}};
  const auto publish = [&] {
    status.report = run.report();
    status.queue = queue.totals();
    launch.on_status(status);
    return !launch.stop.stop_requested();
  };
  TrainingLoop loop(run, config, {publish, [&](TrainingLoop::JobKind kind, const EvaluationJob& job) {
                                    const auto results = evaluate(job, config.play, launch.stop);
                                    if (results) loop.complete(kind, *results);
                                    if (results && kind == TrainingLoop::JobKind::evaluation)
                                      status.evaluation = *results;
                                  }});
  loop.start();
  while (going() && !run.finished() && !launch.stop.stop_requested()) {
    const Weights& weights = *run.setup().weights;
    const auto batch = queue.take(weights.version, run.trainee().needs_teacher(), weights.since);
    batch ? loop.step(*batch) : queue.add(sampler.collect(status.traffic.worker_times));
  }
  run.save_with_retries();
}

}  // namespace

void train_serially(Run& run, const TrainConfig& config, const Launch& launch, ExperienceQueue& queue) {
  const auto fresh = [&] { return std::make_unique<RolloutWorker>(config.play, run.worker_seed(), true); };
  auto rollout = fresh();
  const Sampler sampler{.name = "rollout",
                        .collect =
                            [&](PhaseTimes& times) {
                              Parcel parcel = rollout->collect(run.setup());
                              times += rollout->times();
                              return parcel;
                            },
                        .state = [&] { return rollout->state(); },
                        .restore =
                            [&](const Json& state) {
                              auto restored = fresh();
                              restored->restore(state);
                              rollout = std::move(restored);
                            }};
  alternate(run, config, launch, queue, sampler, [] { return true; });
}

void imitate_records(Run& run, const TrainConfig& config, const Launch& launch, const Catalogue& catalogue) {
  ImitationDataset dataset(config, catalogue);
  const Sampler sampler{.name = "records_line",
                        .collect = [&](PhaseTimes& /*times*/) { return dataset.collect(*run.setup().weights); },
                        .state = [&] { return Json(dataset.line()); },
                        .restore = [&](const Json& line) { dataset.skip_to(line); }};
  ExperienceQueue queue(config.ppo);
  alternate(run, config, launch, queue, sampler, [&] { return run.imitating(); });
}

}  // namespace palestra
