#include "learner/run/run.hpp"

#include <cmath>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "learner/run/run_request.hpp"

namespace palestra {
namespace {

constexpr Seconds history_interval{2};
constexpr double history_share = 0.01;  ///< So that a short run has a curve too.
constexpr Seconds rate_memory{5};
constexpr int most_failed_saves = 3;
constexpr Seconds retry_pause{1};

std::optional<std::string> obstacle_to_resuming(const Policy& saved, const PlayConfig& wanted) {
  if (auto misfit = saved.misfit(*wanted.ruleset)) return misfit;
  const Ruleset& ruleset = *wanted.ruleset;
  if (const std::string rules =
          ruleset.layout ? saved.unfamiliar_rules(ruleset) : in_words(differences(saved.rules, ruleset.rules));
      !rules.empty()) {
    return "its game has other rules: " + rules;
  }
  if (const std::string network = saved.graph.unlike(wanted.graph); !network.empty()) {
    return "it has another network: " + network;
  }
  if (saved.graph.heads.advantages != wanted.graph.heads.advantages) return "it has another ppo.critic";
  return std::nullopt;
}

/// The checkpoint to start from. Once this returns, the folder holds it, its policy and the configuration.
Checkpoint open_run(const TrainConfig& config, const RunFolder& folder) {
  std::optional<Checkpoint> saved = folder.newest_checkpoint();
  if (const auto obstacle = saved ? obstacle_to_resuming(saved->policy, config.play) : std::nullopt) {
    throw UsageError(concat("cannot resume the run in ", folder.path().string(), ": ", *obstacle,
                            ". Choose another folder with --out"));
  }
  if (saved) log_info("resuming ", folder.path().string(), " from ", saved->policy.decisions, " decisions");
  Checkpoint start = saved ? std::move(*saved) : Checkpoint::fresh(config);
  folder.tidy(start);
  folder.save(start, config.checkpoint.keep);
  write_file(folder.config(), to_config_file(config));
  return start;
}

}  // namespace

Run::Run(const TrainConfig& config, const RunFolder& folder)
    : config_(config),
      folder_(folder),
      start_(open_run(config, folder)),
      pool_(folder, config, start_.league),
      snapshots_(folder),
      history_(folder, config, start_),
      progress_(config.length, start_.policy.decisions, history_.earlier_time()),
      report_{.decisions = start_.policy.decisions,
              .exploiter_decisions = start_.exploiter_decisions,
              .version = start_.version,
              .progress = progress_.of_run(start_.policy.decisions, Seconds(0), Seconds(0)),
              .pool_size = std::ssize(start_.league.members)},
      // A lengthened run imitates again only if all that it has trained is less than the imitation that is left.
      imitated_until_(report_.progress > 0 && report_.progress < config.imitation.until / 2 ? 0
                                                                                            : start_.imitated_until),
      turn_began_(start_.turn_began),
      written_version_(report_.version) {
  main_ = make_algorithm(imitating(), config.ppo, config.play, start_.training);
  if (start_.exploiter && config.exploiters.every > 0 && !imitating()) {
    exploiter_ = make_algorithm(false, config.exploiters.ppo, config.play, *start_.exploiter);
  }
  if (report_.decisions == 0) snapshots_.add(policy());
  publish_weights();
  redraw_opponents();
}

void Run::train(const TrainBatch& batch, const std::stop_token& stop) {
  const Seconds began = elapsed();
  if (!has_trained()) first_batch_at_ = began;
  report_.of_exploiter = exploiter_ != nullptr;
  updating_ = true;
  const Algorithm::Outcome outcome = (exploiter_ ? exploiter_ : main_)->update(batch, progress_of_trainee(), stop);
  updating_ = false;
  report_.times += outcome.times;
  Stopwatch stopwatch(&report_.times);
  exploiter_ ? follow_exploiter(batch, outcome) : follow_policy(batch, outcome);
  unsaved_ = true;
  publish_weights();
  if (report_.elapsed - saved_at_ >= config_.checkpoint.every) {
    save_or_put_off();
  } else if (report_.elapsed - written_at_ >= history_interval ||
             report_.invocation - written_share_ >= history_share) {
    write_history();
  }
  stopwatch.lap(Phase::league);
  report_.busy += elapsed() - began;
  report_.times[Phase::waiting] = (elapsed() - report_.busy).count();
}

/// A network's disk may be back by the next checkpoint.
void Run::save_or_put_off() {
  try {
    save();
    failed_saves_ = 0;
  } catch (const std::system_error& error) {
    ++report_.checkpoint_failures;
    if (++failed_saves_ == most_failed_saves) throw;
    log_warning(error.what(), "; trying again at the next checkpoint");
    saved_at_ = elapsed();
  }
}

void Run::save_with_retries() {
  for (int attempt = 1; attempt < most_failed_saves - failed_saves_; ++attempt) {
    try {
      return save();
    } catch (const std::system_error& error) {
      log_warning(error.what(), "; trying again in a moment");
      std::this_thread::sleep_for(retry_pause);
    }
  }
  save();
}

std::optional<std::string> Run::saved_sampler_state() const {
  const auto file = folder_.sampler_state(report_.version);
  return exists(file) ? std::optional(read_file(file, TensorFile::max_bytes)) : std::nullopt;
}

bool Run::imitating() const {
  const double until = config_.imitation.until;
  return config_.imitation.has_source() && report_.progress < until && (until == 1 || imitated_until_ < until);
}

void Run::follow_policy(const TrainBatch& batch, const Algorithm::Outcome& outcome) {
  report_.learning_rate = outcome.learning_rate;
  report_.terms = outcome.terms;
  report_.decisions += outcome.decisions;
  update_report(batch, outcome.decisions);
  if (Snapshots::is_due(report_.decisions - outcome.decisions, report_.decisions, report_.progress) ||
      report_.progress == 1)
    snapshots_.add(policy());
  pool_.reopen_playoff();
  if (main_->needs_teacher()) {
    if (imitating()) return;
    imitated_until_ = config_.imitation.until;
    main_ = make_algorithm(false, config_.ppo, config_.play, main_->state());
    log_info("imitation has ended");
    return redraw_opponents();
  }
  const auto is_due = [&](int every) { return every > 0 && main_->updates() % every == 0; };
  const ExploiterOptions& exploiters = config_.exploiters;
  if (!is_due(exploiters.every) && !(config_.keeps_pool() && is_due(config_.pool.every))) return;
  add_policy_to_pool();
  if (is_due(exploiters.every)) {
    const PlayConfig& play = config_.play;
    const std::uint64_t seed = derive_seed(config_.seed, report_.version);
    TrainState start = TrainState::starting_from(
        exploiters.from_scratch ? initial_weights(play.graph, play.encoding, seed) : main_->average(), seed);
    if (!exploiters.from_scratch) start.take_critic_from(main_->state());
    start_exploiter(start);
  }
  redraw_opponents();
}

double Run::progress_of_trainee() const {
  if (!exploiter_) return report_.progress;
  return std::min(1.0, static_cast<double>(exploiter_->updates()) / config_.exploiters.updates);
}

void Run::follow_exploiter(const TrainBatch& batch, const Algorithm::Outcome& outcome) {
  report_.exploiter_decisions += outcome.decisions;
  update_report(batch, outcome.decisions);
  if (exploiter_->updates() < config_.exploiters.updates) return;
  Policy trained_exploiter = policy();
  trained_exploiter.weights = exploiter_->average();
  add_to_pool({report_.version, report_.decisions, true}, trained_exploiter);
  exploiter_.reset();
  turn_began_ = report_.version;
  redraw_opponents();
}

void Run::add_policy_to_pool() { add_to_pool({report_.version, report_.decisions}, policy()); }

void Run::add_to_pool(Member member, const Policy& weights) {
  pool_.add(member, weights);
  if (serial_) pool_.refit();
}

void Run::start_exploiter(const TrainState& state) {
  exploiter_ = make_algorithm(false, config_.exploiters.ppo, config_.play, state);
  turn_began_ = report_.version;
}

void Run::rate(const Evaluation& results) {
  Stopwatch stopwatch(&report_.times);
  pool_.record(results);
  unsaved_ = true;
  const League& league = pool_.league();
  if (const Member* newest = league.newest(false); newest != nullptr && newest->name() == results.player) {
    if (const Ratings& ratings = pool_.ratings(); ratings.has(results.player))
      report_.rating = ratings.elo(results.player);
  }
  stopwatch.lap(Phase::league);
}

std::optional<Policy> Run::conclude(const std::stop_token& stop) {
  const bool only_paused = report_.decisions < config_.length.decisions;
  if (only_paused || !config_.keeps_pool() || pool_.league().concluded || report_.decisions == 0) {
    return Policy::load(folder_.policy());
  }
  if (const Member* newest = pool_.league().newest(false); newest == nullptr || newest->decisions < report_.decisions) {
    add_policy_to_pool();
  }
  const auto play = [&](const std::optional<EvaluationJob>& matches) {
    return matches ? evaluate(*matches, config_.play, stop) : std::nullopt;
  };
  if (const auto results = play(rating_job())) rate(*results);
  const auto playoff = pool_.playoff();
  const auto results = play(playoff);
  if (stop.stop_requested()) return std::nullopt;
  const auto winner = playoff && results ? pool_.choose_policy(*playoff, *results) : std::nullopt;
  // Before the checkpoint that records the choice: after a death between the two, the playoff is played again.
  if (winner) write_file(folder_.policy(), winner->policy->to_bytes());
  pool_.mark_concluded();
  unsaved_ = true;
  save_with_retries();
  if (!winner) return policy();
  log_info(winner->name, " beat the latest weights in league play, and is the run's policy");
  return *winner->policy;
}

void Run::record_result(const Evaluation& evaluation) {
  history_.add(evaluation, evaluation.decisions < report_.decisions ? std::optional(report_.decisions) : std::nullopt);
}

void Run::save() {
  if (!unsaved_ || updating_) return;
  const bool repeatable = serial_ && config_.length.decisions > 0;
  const Checkpoint checkpoint{.run_id = start_.run_id,
                              .policy = policy(),
                              .training = main_->state(),
                              .version = report_.version,
                              .league = pool_.league(),
                              .exploiter = exploiter_ ? std::optional(exploiter_->state()) : std::nullopt,
                              .exploiter_decisions = report_.exploiter_decisions,
                              .worker_seeds = start_.worker_seeds,
                              .progress = report_.progress,
                              .turn_began = turn_began_,
                              .trained = repeatable ? start_.trained : history_.earlier_time() + report_.trained,
                              .imitated_until = imitated_until_};
  // What the checkpoint depends on goes first.
  pool_.flush();
  snapshots_.flush();
  if (sampler_state_) write_file(folder_.sampler_state(report_.version), sampler_state_());
  folder_.save(checkpoint, config_.checkpoint.keep);
  pool_.sweep();
  write_history();
  history_.flush();
  unsaved_ = false;
  saved_at_ = elapsed();
  ++report_.checkpoints;
}

bool Run::evaluation_due() const {
  // An exploiter's turn puts it off until the turn is over.
  return !config_.evaluation.players.empty() && !exploiter_ && main_->updates() % config_.evaluation.every == 0 &&
         !finished();
}

Policy Run::policy() const {
  Policy averaged = start_.policy;
  averaged.weights = main_->average();
  averaged.decisions = report_.decisions;
  averaged.written_by = Policy::own_version();
  return averaged;
}

void Run::publish_weights() {
  rollout_setup_.weights = std::make_shared<const Weights>(Weights{report_.version, trainee().weights(), turn_began_});
}

void Run::redraw_opponents() {
  if (exploiter_) {
    const Contestant target{.name = concat("target-", main_->updates()),
                            .policy = std::make_shared<const Policy>(policy())};
    rollout_setup_.mix = std::make_shared<const OpponentMix>(OpponentMix{{target, OpponentKind::target, 1}});
    return;
  }
  if (const auto& teacher = config_.imitation.teacher; teacher && imitating()) {
    rollout_setup_.mix = std::make_shared<const OpponentMix>(OpponentMix{{*teacher, OpponentKind::teacher, 1}});
    return;
  }
  OpponentMix mix = pool_.mix();
  const auto& [players, share] = config_.opponents;
  for (const Contestant& player : players)
    mix.push_back({player, OpponentKind::fixed, share / static_cast<double>(players.size())});
  rollout_setup_.mix = std::make_shared<const OpponentMix>(std::move(mix));
  report_.pool_size = std::ssize(pool_.league().members);
}

void Run::write_history() {
  if (std::exchange(written_version_, report_.version) != report_.version) history_.add(report_);
  written_at_ = report_.elapsed;
  written_share_ = report_.invocation;
}

void Run::update_report(const TrainBatch& batch, std::int64_t trained) {
  const Seconds now = elapsed();
  const Seconds took = now - std::exchange(report_.elapsed, now);
  const double weight = std::min(1.0, took / std::min(now, rate_memory));
  report_.rate = std::lerp(report_.rate, static_cast<double>(trained) / took.count(), weight);
  ++report_.version;
  report_.invocation = progress_.of_invocation(report_.decisions, now);
  report_.trained = now - first_batch_at_;
  report_.progress = progress_.of_run(report_.decisions, now, report_.trained);
  report_.left = progress_.time_left(report_.decisions, now, report_.trained);
  report_.lag = batch.lag;
  report_.queue = batch.queue;
}

}  // namespace palestra
