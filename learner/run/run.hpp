#pragma once

#include "core/run_clock.hpp"
#include "learner/league/pool.hpp"
#include "learner/run/history.hpp"
#include "learner/run/progress.hpp"
#include "learner/run/snapshots.hpp"

namespace palestra {

/// A training run as its learner sees it: batches go in; weights, opponents, reports and files come out. One thread at
/// a time.
class Run {
 public:
  /// Starts the run, or carries on with the one in the folder. Throws `UsageError`, having changed nothing, if that
  /// one has another game, other rules or another network.
  Run(const TrainConfig& config, const RunFolder& folder);

  /// One update, and the snapshot, checkpoint and line of history that fall due with it.
  void train(const TrainBatch& batch, const std::stop_token& stop = {});
  void record(const Evaluation& evaluation) { history_.add(evaluation); }
  /// Of the policy that `conclude` gave.
  void record_result(const Evaluation& evaluation);
  /// Writes a checkpoint and the policy, if anything has changed since the last and no update has failed.
  void save();
  /// For the last checkpoint, which has no next one to wait for: it tries a few times, a moment apart.
  void save_with_retries();

  /// While it is set, each checkpoint keeps what this gives: see learner/data/sampler_state.hpp.
  void keep_sampler_state(std::function<std::string()> state) {
    sampler_state_ = std::move(state);
    serial_ = true;
  }
  /// What the checkpoint of the present version kept, if anything.
  std::optional<std::string> saved_sampler_state() const;

  /// The matches that would rate the pool's newest member, unless it has played them; and their results.
  std::optional<EvaluationJob> rating_job() { return pool_.rating_job(); }
  void rate(const Evaluation& results);
  /// For a run that has reached its length: rates the latest weights, lets league play choose between them and the
  /// earlier snapshots, and saves. Returns the run's policy, or nothing if it is stopped first.
  std::optional<Policy> conclude(const std::stop_token& stop = {});

  /// This invocation has reached a limit. Time alone never ends one that has made no update.
  bool finished() const {
    return progress_.of_invocation(report_.decisions, has_trained() ? elapsed() : Seconds(0)) >= 1;
  }
  bool has_trained() const { return report_.version > start_.version; }
  Seconds elapsed() const { return clock_.elapsed(); }
  bool imitating() const;
  bool evaluation_due() const;

  /// The network that gets the next batch: the policy or, during its turn, an exploiter.
  const Algorithm& trainee() const { return exploiter_ ? *exploiter_ : *main_; }
  bool trains_exploiter() const { return exploiter_ != nullptr; }
  double progress_of_trainee() const;

  const RolloutSetup& setup() const { return rollout_setup_; }
  const Report& report() const { return report_; }
  /// With the latest averaged weights.
  Policy policy() const;
  std::uint64_t id() const { return start_.run_id; }
  std::int64_t resumed_from() const { return start_.policy.decisions; }
  /// What workers that start now derive their seeds from.
  std::uint64_t worker_seed() const { return Random(start_.worker_seeds.state() + report_.version).next(); }

 private:
  /// What falls due after an update of either.
  void follow_policy(const TrainBatch& batch, const Algorithm::Outcome& outcome);
  void follow_exploiter(const TrainBatch& batch, const Algorithm::Outcome& outcome);
  void save_or_put_off();
  void add_policy_to_pool();
  void add_to_pool(Member member, const Policy& weights);
  void start_exploiter(const TrainState& state);
  void publish_weights();
  void redraw_opponents();
  void write_history();
  void update_report(const TrainBatch& batch, std::int64_t trained);

  const TrainConfig& config_;
  const RunFolder& folder_;
  Checkpoint start_;
  std::unique_ptr<Algorithm> main_;       ///< Trains the run's policy.
  std::unique_ptr<Algorithm> exploiter_;  ///< During its turn, when it gets all the batches.
  Pool pool_;
  Snapshots snapshots_;
  History history_;
  Progress progress_;
  RolloutSetup rollout_setup_;
  Report report_;
  RunClock clock_;
  std::function<std::string()> sampler_state_;
  Seconds first_batch_at_{0};
  Seconds saved_at_{0};
  Seconds written_at_{0};
  double written_share_ = 0;  ///< Of this invocation, at the last line of history.
  bool serial_ = false;       ///< It has kept a sampler's state.
  bool unsaved_ = false;
  bool updating_ = false;  ///< It stays set if the update throws, as the weights are then unsound.
  double imitated_until_;
  int failed_saves_ = 0;  ///< In a row.
  std::int64_t turn_began_;
  std::int64_t written_version_;
};

}  // namespace palestra
