#include "actors/training.hpp"

#include "actors/data_parallel/process_group.hpp"
#include "actors/data_parallel/startup.hpp"
#include "actors/drivers.hpp"
#include "actors/metrics.hpp"
#include "actors/transport/codec.hpp"
#include "core/log.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"
#include "learner/memory_check.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

/// What rank 0 tells the others, before they start and when they have stopped.
constexpr std::string_view finished_word = "finished";

/// A game's episodes may never end.
constexpr std::chrono::seconds longest_measurement{30};

/// Each rank gives rank 0's answer.
bool run_has_finished(Collective& ranks, bool finished = false) {
  return ranks.broadcast(std::string(finished ? finished_word : ""), 0) == finished_word;
}

/// What the learner has learnt is worth keeping, whatever else failed.
void saving_if_it_fails(Run& run, const std::function<void()>& work) try { work(); } catch (const std::exception&) {
  try {
    run.save();
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
  throw;
}

TrainSummary conclude(Run& run, const TrainConfig& config, const RunFolder& folder, const Launch& launch) {
  const auto policy = run.finished() ? run.conclude(launch.stop) : std::nullopt;
  TrainSummary summary{run.report().decisions, run.resumed_from(), policy.has_value(), folder.policy(), {},
                       run.has_trained()};
  if (!policy) return summary;
  summary.evaluation =
      evaluate(EvaluationJob::of_policy(*policy, config), config.play, launch.stop).value_or(Evaluation{});
  if (const Ruleset& ruleset = *config.play.ruleset; ruleset.is_judged_by_returns()) {
    const EvaluationJob job = EvaluationJob::of_policy(*policy, config);
    summary.returns = measure_returns(ruleset, *make_player(job.player, *config.play.game, ruleset),
                                      {.games = job.games,
                                       .seed = job.seed,
                                       .stop = launch.stop,
                                       .deadline = std::chrono::steady_clock::now() + longest_measurement});
    if (!summary.returns && !launch.stop.stop_requested()) {
      log_info("its return is not measured: ", job.games, " episodes take more than ", longest_measurement.count(),
               " s");
    }
  }
  if (summary.decisions > summary.resumed_from) run.record_result(summary.evaluation);
  return summary;
}

/// The run's label in Prometheus.
std::string name_of(const RunFolder& folder) {
  return (absolute(folder.path()) / "").lexically_normal().parent_path().filename().string();
}

/// The launch, whose every status goes first to these.
Launch recorded_in(Provenance& provenance, std::optional<Metrics>& metrics, Launch launch) {
  launch.on_status = [&provenance, &metrics, next = launch.on_status,
                      known = transport::Roster()](const Status& status) mutable {
    if (std::exchange(known, status.roster) != status.roster) {
      for (const auto& process : *status.roster)
        provenance.add(process.machine, process.is_learner ? "learner" : "worker");
    }
    if (metrics) metrics->publish(status);
    next(status);
  };
  return launch;
}

/// Concludes an invocation that has reached its limit, and sees that Prometheus gets the result.
TrainSummary conclude_in_view(Metrics& metrics, Run& run, const TrainConfig& config, const RunFolder& folder,
                              const Launch& launch) {
  // First, so that a long playoff is not taken for a stall.
  metrics.amend([&](Status& status) {
    status.report = run.report();
    if (config.length.decisions == 0) status.report.progress = 1;  // its time may have run out between two updates
    status.roster = transport::empty_roster();
  });
  TrainSummary summary = conclude(run, config, folder, launch);
  metrics.amend([&](Status& status) {
    status.report.rating = run.report().rating;
    if (!summary.evaluation.results.empty()) status.evaluation = summary.evaluation;
    if (summary.returns) status.final_return = summary.returns->means[0];
  });
  metrics.await_scrape(launch.stop);
  return summary;
}

TrainSummary lead(const TrainConfig& config, const Catalogue& catalogue, const Launch& launch, Collective& ranks) {
  if (!config.imitation.records.empty()) ImitationDataset(config, catalogue).check_first_record();
  // The lock and the ports come first, so that a refusal leaves the folder as it was.
  const RunFolder folder(launch.folder);
  zmq::context_t context;
  net::RouterSocket socket(context, transport::max_bytes_to_learner(config.play));
  const transport::WorkerBalancer balancer(0, listen_for_workers(socket, launch, ranks));
  std::optional<Metrics> metrics;
  if (launch.metrics) {
    log_info("metrics are at " + metrics.emplace(*launch.metrics, name_of(folder), config, ranks.size()).url());
  }

  const auto earlier_options = Provenance::stored_options(folder);
  Run run(config, folder);
  Provenance provenance(folder, config, earlier_options, run.policy(), launch.program);
  const Launch watched = recorded_in(provenance, metrics, launch);
  std::optional<Audit> audit;
  ExperienceQueue queue(config.ppo, launch.audit ? &audit.emplace(*launch.audit) : nullptr);
  watched.on_status({.report = run.report()});
  if (!config.imitation.records.empty() && run.imitating()) {
    saving_if_it_fails(run, [&] { imitate_records(run, config, watched, catalogue); });
  }
  transport::LearnerServer server(std::move(socket),
                                  {config.play, config.ppo, run.id(), run.worker_seed(), run.setup(), balancer});
  ranks::Leader leader(run, ranks);
  leader.send_sync();
  saving_if_it_fails(run, [&] {
    if (launch.serial) {
      train_serially(run, config, watched, queue);
    } else if (!run_has_finished(ranks, run.finished())) {
      train_concurrently({&ranks, &context, &server, &queue, &run, &leader}, config, catalogue, watched);
    }
  });
  run.save_with_retries();
  queue.close();
  const bool timed_out = config.length.time > Seconds(0) && run.elapsed() >= config.length.time;
  if (timed_out && !run.has_trained() && !run.finished() && !launch.stop.stop_requested()) {
    throw std::runtime_error("the time is up and nothing was trained: no worker delivered a batch");
  }
  const bool finished = run_has_finished(ranks, run.finished());
  ranks.disband();
  if (launch.place && !finished) log_info("rank 0 stopped at update ", run.report().version);

  // Only now that the end is on the disk: a learner that died before that would resume, and find its workers gone.
  std::jthread announcer;
  if (launch.listen && finished) announcer = std::jthread([&] { server.announce_finish(launch.stop); });
  return metrics && finished ? conclude_in_view(*metrics, run, config, folder, launch)
                             : conclude(run, config, folder, launch);
}

TrainSummary follow(const TrainConfig& config, const Catalogue& catalogue, const Launch& launch, Collective& ranks) {
  zmq::context_t context;
  net::RouterSocket socket(context, transport::max_bytes_to_learner(config.play));
  const transport::WorkerBalancer balancer(ranks.rank(), listen_for_workers(socket, launch, ranks));
  ranks::Follower follower(config, ranks);
  std::optional<Audit> audit;
  ExperienceQueue queue(config.ppo, launch.audit ? &audit.emplace(*launch.audit) : nullptr);
  transport::LearnerServer server(std::move(socket), {config.play, config.ppo, follower.run_id(),
                                                      follower.worker_seed(), follower.setup(), balancer});
  if (!run_has_finished(ranks)) {
    train_concurrently({&ranks, &context, &server, &queue, nullptr, nullptr, &follower}, config, catalogue, launch);
  }
  queue.close();
  const bool finished = run_has_finished(ranks);
  ranks.disband();
  if (!finished) log_info("rank ", ranks.rank(), " stopped at update ", follower.setup().weights->version);
  if (launch.listen && finished) server.announce_finish(launch.stop);
  return {.finished = finished};
}

}  // namespace

TrainSummary train(const TrainConfig& config, const Catalogue& catalogue, const Launch& launch) {
  require_threads(threads_to_train(config, launch));
  compute_with_threads(1);
  require(config.ppo.backend);
  if (launch.workers != 0) require(config.play.rollout.backend);
  check_memory(config, launch.place ? launch.place->size : 1, launch.workers != 0);
  if (!launch.place) return lead(config, catalogue, launch, Collective::alone());

  const auto ranks = ranks::join(*launch.place, config.ppo.backend, launch.stop);
  try {
    const TrainConfig agreed = agree_on(config, catalogue, *ranks);
    return (ranks->rank() == 0 ? lead : follow)(agreed, catalogue, launch, *ranks);
  } catch (const std::exception& error) {
    ranks->abandon(error.what());
    throw;
  }
}

}  // namespace palestra
