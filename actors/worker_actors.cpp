#include "actors/worker_actors.hpp"

#include "actors/transport/codec.hpp"
#include "core/busy_cores.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

struct Job {
  RolloutSetup setup;
  Seconds waited;  ///< By its credit.
};
struct Done {
  int worker;
  transport::EncodedParcel parcel;
};
struct Fatal {
  std::string cause;
};

/// Steps its own games, on its own thread, a parcel for each job.
class Worker : public caf::event_based_actor {
 public:
  Worker(caf::actor_config& config, transport::Assignment assignment, int index, caf::actor supervisor,
         std::stop_token stop)
      : event_based_actor(config),
        assignment_(std::move(assignment)),
        index_(index),
        supervisor_(std::move(supervisor)),
        stop_(std::move(stop)) {}

  caf::behavior make_behavior() override {
    keep_exit_cause(this);
    return {[this](const Mail<Job>& job) {
      try {
        play(job.body);
      } catch (const FatalError& error) {
        post(supervisor_, Fatal{error.what()});
      }
    }};
  }

  void on_exit() override {
    rollout_.reset();
    destroy(supervisor_);
  }

 private:
  void play(const Job& job) {
    if (!rollout_) {
      compute_with_threads(1);
      rollout_.emplace(assignment_.config, assignment_.seed);
    }
    const BusyCore busy;
    const auto began = transport::Clock::now();
    const Parcel parcel = rollout_->collect(job.setup, stop_);
    transport::Timing timing{job.waited, transport::Clock::now() - began, rollout_->times()};
    timing.times += std::exchange(unreported_, {});
    timing.times[Phase::waiting] += Seconds(began - idle_since_).count();
    Stopwatch stopwatch(&unreported_);
    post(supervisor_,
         Done{index_, transport::encode(parcel, assignment_.config.encoding, assignment_.envelope, timing)});
    stopwatch.lap(Phase::wire);
    idle_since_ = transport::Clock::now();
  }

  transport::Assignment assignment_;
  int index_;
  caf::actor supervisor_;
  std::stop_token stop_;
  std::optional<RolloutWorker> rollout_;
  PhaseTimes unreported_;  ///< A parcel cannot tell what it took to send.
  transport::Clock::time_point idle_since_ = transport::Clock::now();
};

class Supervisor : public caf::event_based_actor {
 public:
  Supervisor(caf::actor_config& config, transport::Assignment assignment, int workers, SocketActor client)
      : event_based_actor(config), assignment_(std::move(assignment)), client_(std::move(client)), workers_(workers) {}

  caf::behavior make_behavior() override {
    keep_exit_cause(this);
    set_down_handler([this](const caf::down_msg& down) { replace(down); });
    for (int index = 0; index < std::ssize(workers_); ++index) start(index);
    return {[this](const Mail<RolloutSetup>& setup) { rollout_setup_ = setup.body; },
            [this](const Mail<transport::Credit>& credit) {
              credit_.insert(credit_.end(), credit.body.parcels, transport::Clock::now());
              hand_out_jobs();
            },
            [](const Mail<Fatal>& fatal) { throw std::runtime_error(fatal.body.cause); },
            [this](Mail<Done>& delivery) {
              post(client_, std::move(delivery.body.parcel));
              idle_.push_back(delivery.body.worker);
              failures_.clear();
              hand_out_jobs();
            }};
  }

  void on_exit() override {
    stop_.request_stop();
    for (const caf::actor& worker : std::exchange(workers_, {})) stop_actor(worker);
    client_ = {};
  }

 private:
  static constexpr std::size_t most_failures_per_worker = 5;

  /// Each start has new seeds, so a replacement does not meet the game that broke the last one.
  void start(int index) {
    transport::Assignment own = assignment_;
    own.seed = derive_seed(assignment_.seed, starts_++);
    own.config.rollout.cpus = std::max(1, usable_cpus() / static_cast<int>(workers_.size()));
    workers_[index] = spawn_detached(
        [&] { return spawn<Worker, caf::detached + caf::monitored>(own, index, caf::actor(this), stop_.get_token()); });
    idle_.push_back(index);
  }

  /// The worker that finished last goes first: when few are needed, the others' games are not kept half-played.
  void hand_out_jobs() {
    for (; !credit_.empty() && !idle_.empty(); credit_.pop_front(), idle_.pop_back()) {
      post(workers_[idle_.back()], Job{rollout_setup_, transport::Clock::now() - credit_.front()});
    }
  }

  void replace(const caf::down_msg& down) {
    const int index =
        static_cast<int>(std::ranges::find(workers_, down.source, &caf::actor::address) - workers_.begin());
    failures_.push_back(cause_of(down));
    if (failures_.size() >= most_failures_per_worker * workers_.size()) {
      throw std::runtime_error(
          concat("workers failed ", failures_.size(), " times in a row; the first cause: ", failures_.front()));
    }
    log_warning("restarting worker ", index, ", which failed: ", failures_.back());
    post(client_, Restart{failures_.back()});
    start(index);
    credit_.push_front(transport::Clock::now());  // the one that it failed to use
    hand_out_jobs();
  }

  transport::Assignment assignment_;
  SocketActor client_;
  std::vector<caf::actor> workers_;
  std::vector<int> idle_;
  std::vector<std::string> failures_;  ///< Since the last parcel.
  std::uint64_t starts_ = 0;
  RolloutSetup rollout_setup_;
  std::deque<transport::Clock::time_point> credit_;  ///< When each came.
  std::stop_source stop_;
};

}  // namespace

caf::actor spawn_supervisor(caf::actor_system& system, const transport::Assignment& assignment, int workers,
                            const SocketActor& client) {
  return system.spawn<Supervisor>(assignment, workers, client);
}

}  // namespace palestra
