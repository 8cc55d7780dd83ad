#include "learner/run.hpp"

#include <cmath>

#include "config/error.hpp"
#include "config/files.hpp"
#include "config/text.hpp"
#include "config/toml.hpp"

namespace palestra {
namespace {

constexpr Seconds history_interval{2};
constexpr Seconds rate_memory{5};

std::optional<std::string> obstacle_to_resuming(const Policy& saved, const PlayConfig& wanted) {
  if (auto misfit = saved.misfit(*wanted.ruleset)) return misfit;
  if (const std::string rules = in_words(differences(saved.rules, wanted.ruleset->rules)); !rules.empty()) {
    return "its game has other rules: " + rules;
  }
  if (const std::string network = saved.architecture.unlike(wanted.architecture); !network.empty()) {
    return "it has another network: " + network;
  }
  return std::nullopt;
}

/// The checkpoint to start from. Once this returns, the folder holds it, its policy and the configuration.
Checkpoint open_run(const TrainConfig& config, const RunFolder& folder, const Log& log) {
  std::optional<Checkpoint> saved = folder.newest_checkpoint(log);
  if (const auto obstacle = saved ? obstacle_to_resuming(saved->policy, config.play) : std::nullopt) {
    throw UsageError(concat("cannot resume the run in ", folder.path().string(), ": ", *obstacle,
                            ". Choose another folder with --out"));
  }
  if (saved) log(concat("resuming ", folder.path().string(), " from ", saved->policy.decisions, " decisions"));
  Checkpoint start = saved ? std::move(*saved) : Checkpoint::fresh(config);
  folder.tidy(start.ppo.updates);
  folder.save(start, config.checkpoint.keep);
  write_file(folder.config(), to_toml(config.settings));
  return start;
}

}  // namespace

Run::Run(const TrainConfig& config, const RunFolder& folder, const Log& log)
    : config_(config),
      folder_(folder),
      log_(log),
      start_(open_run(config, folder, log)),
      ppo_(config.ppo, config.play.architecture, config.play.ruleset->encoding, start_.ppo),
      pool_(folder.pool(), config.pool, start_.pool),
      progress_(config.length, start_.policy.decisions, start_.progress),
      history_(folder.history(), start_.policy.decisions, config.play.ruleset->stat_names),
      report_{.decisions = start_.policy.decisions, .version = start_.ppo.updates, .progress = start_.progress},
      saved_version_(report_.version),
      written_version_(report_.version) {
  publish_weights();
  redraw_lineup();
}

void Run::train(const Batch& batch, const std::stop_token& stop) {
  update_report(batch, ppo_.update(batch, report_.progress, stop));
  publish_weights();
  if (batch.taught && !imitating()) {
    log_("imitation has ended");
    redraw_lineup();
  } else if (!batch.taught && config_.pool.share > 0 && report_.version % config_.pool.every == 0) {
    Policy snapshot = policy();
    snapshot.weights = orders_.weights->values;
    pool_.add(report_.version, snapshot);
    redraw_lineup();
  }
  if (report_.elapsed - saved_at_ >= config_.checkpoint.every) {
    save();
  } else if (report_.elapsed - written_at_ >= history_interval) {
    write_history();
  }
}

void Run::save() {
  if (saved_version_ == report_.version) return;
  const Checkpoint checkpoint{.run_id = start_.run_id,
                              .policy = policy(),
                              .ppo = ppo_.state(),
                              .pool = pool_.state(),
                              .worker_seeds = start_.worker_seeds,
                              .progress = report_.progress};
  folder_.save(checkpoint, config_.checkpoint.keep);
  pool_.sweep();
  saved_version_ = report_.version;
  saved_at_ = elapsed();
  ++report_.checkpoints;
  write_history();
}

bool Run::evaluation_due() const {
  return !config_.evaluation.players.empty() && report_.version % config_.evaluation.every == 0 && !finished();
}

Policy Run::policy() const {
  Policy averaged = start_.policy;
  averaged.weights = ppo_.average();
  averaged.decisions = report_.decisions;
  return averaged;
}

void Run::publish_weights() {
  orders_.weights = std::make_shared<const Weights>(Weights{report_.version, ppo_.weights()});
}

void Run::redraw_lineup() {
  if (const auto& teacher = config_.imitation.teacher; teacher && imitating()) {
    orders_.lineup = std::make_shared<const Lineup>(Lineup{{*teacher, Rival::teacher, 1}});
    return;
  }
  Lineup lineup = pool_.draw_residents(*config_.play.ruleset, log_);
  const auto& [players, share] = config_.opponents;
  for (const Contestant& player : players)
    lineup.push_back({player, Rival::fixed, share / static_cast<double>(players.size())});
  orders_.lineup = std::make_shared<const Lineup>(std::move(lineup));
  report_.pool_size = std::ssize(pool_.state().members);
}

void Run::write_history() {
  if (std::exchange(written_version_, report_.version) != report_.version) history_.add(report_);
  written_at_ = report_.elapsed;
}

void Run::update_report(const Batch& batch, const Ppo::Outcome& outcome) {
  const Seconds now = elapsed();
  const Seconds took = now - std::exchange(report_.elapsed, now);
  const double weight = std::min(1.0, took / std::min(now, rate_memory));
  report_.rate = std::lerp(report_.rate, static_cast<double>(outcome.decisions) / took.count(), weight);
  report_.learning_rate = config_.ppo.effort(batch.taught, report_.progress).learning_rate;
  report_.decisions += outcome.decisions;
  report_.version = ppo_.updates();
  report_.invocation = progress_.of_invocation(report_.decisions, now);
  report_.progress = progress_.of_run(report_.decisions, now);
  report_.lag = batch.lag;
  report_.terms = outcome.terms;
  report_.intake = batch.intake;
}

}  // namespace palestra
