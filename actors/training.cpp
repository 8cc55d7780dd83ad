#include "actors/training.hpp"

#include "actors/drivers.hpp"
#include "actors/metrics.hpp"
#include "policies/network/compute.hpp"

namespace palestra {

TrainSummary train(const TrainConfig& config, const Catalogue& catalogue, const Launch& launch) {
  compute_with_threads(1);
  std::optional<Lessons> lessons;
  if (!config.imitation.records.empty()) lessons.emplace(config, catalogue).try_out();
  // The lock and the ports come first, so that a refusal leaves the folder as it was.
  const RunFolder folder(launch.folder);
  zmq::context_t context;
  zmq::socket_t socket = wire::learner_socket(context);
  if (launch.listen) launch.log("workers can join at " + wire::listen(socket, launch.listen->text));
  std::optional<Metrics> metrics;
  Launch watched = launch;
  if (launch.metrics) {
    launch.log("metrics are at " + metrics.emplace(*launch.metrics, config).url());
    watched.on_status = [&](const Status& status) {
      metrics->publish(status);
      launch.on_status(status);
    };
  }

  Run run(config, folder, launch.log);
  watched.on_status({.report = run.report()});
  if (lessons) imitate_records(run, config, watched, *lessons);
  if (launch.serial) {
    train_serially(run, config, watched);
  } else if (!run.finished()) {
    train_concurrently(run, config, catalogue, watched, context, std::move(socket));
  }
  run.save();

  const auto policy = run.finished() ? run.conclude(launch.stop) : std::nullopt;
  TrainSummary summary{run.report().decisions, run.resumed_from(), policy.has_value(), folder.policy(), {}};
  if (!policy) return summary;
  summary.evaluation =
      evaluate(Fixtures::to_evaluate(*policy, config), config.play, launch.stop, launch.log).value_or(Evaluation{});
  if (summary.decisions > summary.resumed_from) run.record(summary.evaluation);
  return summary;
}

}  // namespace palestra
