#include "actors/learner_actors.hpp"

#include "actors/data_parallel/batch_coordinator.hpp"
#include "core/busy_cores.hpp"
#include "learner/run/training_loop.hpp"
#include "policies/network/compute.hpp"

namespace palestra {
namespace {

/// Each request says where its answer goes, so no two actors keep each other alive.
struct Train {
  TrainBatch batch;
  SocketActor server;
};
struct Evaluate {
  TrainingLoop::JobKind kind;
  EvaluationJob job;
  caf::actor learner;
};
struct Evaluated {
  TrainingLoop::JobKind kind;
  Evaluation results;
};
struct TimeUp {};

caf::behavior evaluator(caf::event_based_actor* self, const LearnerContext& context) {
  keep_exit_cause(self);
  compute_with_threads(1);
  return {[context](const Mail<Evaluate>& request) {
    const BusyCore busy;
    PhaseTimes times;
    Stopwatch stopwatch(&times);
    const auto evaluation = evaluate(request.body.job, context.config->play, context.stop);
    stopwatch.lap(Phase::league);
    post(context.watcher, times);
    if (evaluation) post(request.body.learner, Evaluated{request.body.kind, *evaluation});
  }};
}

class Learner : public caf::event_based_actor {
 public:
  Learner(caf::actor_config& config, LearnerContext context, caf::actor evaluator, caf::actor league_evaluator)
      : event_based_actor(config),
        context_(std::move(context)),
        run_(*context_.rank.run),
        evaluator_(std::move(evaluator)),
        league_evaluator_(std::move(league_evaluator)) {}

  caf::behavior make_behavior() override {
    keep_exit_cause(this);
    compute_with_threads(context_.threads);
    if (context_.config->length.time > Seconds(0)) watch_time();
    loop_.start();
    return {[this](const Mail<Train>& request) {
              server_ = &request.body.server;
              if (!context_.stop.stop_requested()) loop_.step(request.body.batch, context_.stop);
            },
            [this](const Mail<Evaluated>& results) {
              loop_.complete(results.body.kind, results.body.results);
              if (results.body.kind == TrainingLoop::JobKind::evaluation) post(context_.watcher, results.body.results);
            },
            [this](const Mail<TimeUp>& /*time_up*/) { watch_time(); }};
  }

 private:
  /// With no workers there would be no update after which to notice the time. Local ones always get to make one.
  void watch_time() {
    const Seconds left = context_.config->length.time - run_.elapsed();
    if (left > Seconds(0)) {
      delayed_send(this, std::chrono::ceil<std::chrono::milliseconds>(left), Mail<TimeUp>{});
    } else if (run_.has_trained() || context_.local_workers == 0) {
      finish();
    }
  }

  void finish() const {
    context_.leave.request_stop();
    if (context_.rank.ranks->size() == 1) post(context_.watcher, Finished{});
  }

  bool publish() {
    context_.rank.leader->send_sync();
    post(context_.watcher, run_.report());
    if (run_.finished()) finish();
    post(*server_, run_.setup());
    return !context_.leave.stop_requested();
  }

  void play(TrainingLoop::JobKind kind, EvaluationJob job) {
    post(kind == TrainingLoop::JobKind::evaluation ? evaluator_ : league_evaluator_,
         Evaluate{kind, std::move(job), this});
  }

  LearnerContext context_;
  Run& run_;
  caf::actor evaluator_;
  caf::actor league_evaluator_;
  const SocketActor* server_ = nullptr;  ///< That sent the batch in hand.
  TrainingLoop loop_{
      run_, *context_.config, {std::bind_front(&Learner::publish, this), std::bind_front(&Learner::play, this)}};
};

caf::behavior follower(caf::event_based_actor* self, const LearnerContext& context) {
  keep_exit_cause(self);
  compute_with_threads(context.threads);
  return {[follower = context.rank.follower](const Mail<Train>& request) {
    follower->train(request.body.batch);
    post(request.body.server, follower->setup());
  }};
}

class ServerActor : public caf::event_based_actor {
 public:
  ServerActor(caf::actor_config& config, const LearnerContext& context, caf::actor learner)
      : event_based_actor(config),
        server_(*context.rank.server),
        queue_(*context.rank.queue),
        coordinator_(*context.config, *context.rank.ranks, server_, queue_, context.leave.get_token(),
                     context.own_address),
        learner_(std::move(learner)),
        watcher_(context.watcher) {}

  caf::behavior make_behavior() override {
    keep_exit_cause(this);
    stopwatch_.emplace(&times_);
    post(caf::actor(this), Poll{});
    return {[this](const Mail<Poll>& /*poll*/) {
              serve();
              server_.receive(queue_, *wakeup_, patience());
              post(caf::actor(this), Poll{});
            },
            [this](const Mail<RolloutSetup>& setup) {
              server_.publish(setup.body, transport::Clock::now() - update_began_);
              learner_idle_ = true;
            }};
  }

 private:
  static constexpr std::chrono::milliseconds report_interval{200};

  bool batching() const { return learner_idle_ && !coordinator_.agreed_to_stop(); }

  /// Other ranks may be waiting for this one, though the longer a batch has taken, the less a moment matters.
  std::chrono::milliseconds patience() const {
    if (!coordinator_.has_other_ranks() || !batching()) return transport::LearnerServer::longest_wait;
    const auto waited = std::chrono::ceil<std::chrono::milliseconds>((transport::Clock::now() - update_began_) / 50);
    return std::min(waited, transport::LearnerServer::longest_wait);
  }

  void serve() {
    if (auto batch = batching() ? coordinator_.next_batch() : std::nullopt) {
      learner_idle_ = false;
      update_began_ = transport::Clock::now();
      post(learner_, Train{std::move(*batch), {this, wakeup_}});
    }
    if (coordinator_.agreed_to_stop()) return post(watcher_, Finished{});
    const auto now = transport::Clock::now();
    server_.tick(queue_, now);
    // News of a process goes out at once, since a short run may be over by the next report.
    const bool has_news = std::exchange(roster_, coordinator_.roster()) != coordinator_.roster();
    if (now < next_report_ && !has_news) return;
    next_report_ = now + report_interval;
    post(watcher_, coordinator_.totals());
    stopwatch_->lap(Phase::wire);
    post(watcher_, std::exchange(times_, {}));
  }

  transport::LearnerServer& server_;
  std::shared_ptr<const net::EventFd> wakeup_ = std::make_shared<const net::EventFd>();
  ExperienceQueue& queue_;
  BatchCoordinator coordinator_;
  caf::actor learner_;
  caf::actor watcher_;
  transport::Roster roster_;
  bool learner_idle_ = true;
  transport::Clock::time_point update_began_ = transport::Clock::now();
  transport::Clock::time_point next_report_;
  PhaseTimes times_;
  std::optional<Stopwatch> stopwatch_;  ///< Made on the actor's own thread.
};

}  // namespace

void spawn_learner_actors(caf::actor_system& system, const LearnerContext& context,
                          const std::function<void(const caf::actor&)>& adopt) {
  const auto start = [&](const auto& spawn) {
    caf::actor actor = spawn_detached(spawn);
    adopt(actor);
    return actor;
  };
  const caf::actor measuring = start([&] { return system.spawn<caf::detached>(evaluator, context); });
  const caf::actor rating = start([&] { return system.spawn<caf::detached>(evaluator, context); });
  const caf::actor learner = start([&] {
    return context.rank.run != nullptr ? system.spawn<Learner, caf::detached>(context, measuring, rating)
                                       : system.spawn<caf::detached>(follower, context);
  });
  start([&] { return system.spawn<ServerActor, caf::detached>(context, learner); });
}

}  // namespace palestra
