#include "actors/metrics.hpp"
#include "actors/training.hpp"
#include "actors/worker_actors.hpp"
#include "core/log.hpp"

namespace palestra {
namespace {

class ClientActor : public caf::event_based_actor {
 public:
  ClientActor(caf::actor_config& config, std::shared_ptr<transport::WorkerClient> client, int workers,
              StatusListener on_status)
      : event_based_actor(config), client_(std::move(client)), workers_(workers), on_status_(std::move(on_status)) {}

  caf::behavior make_behavior() override {
    keep_exit_cause(this);
    set_down_handler([this](const caf::down_msg& down) {
      if (down.source == supervisor_) throw std::runtime_error(cause_of(down));
    });
    post(caf::actor(this), Poll{});
    return {[this](const Mail<Poll>& /*poll*/) {
              for (const auto& event : client_->receive(*wakeup_))
                std::visit([this](const auto& news) { on(news); }, event);
              on_status_({.client = client_->state()});
              post(caf::actor(this), Poll{});
            },
            [this](const Mail<transport::EncodedParcel>& parcel) { client_->deliver(parcel.body); },
            [this](const Mail<Restart>& restart) { client_->report_failure(restart.body.cause); }};
  }

  void on_exit() override {
    on(transport::LearnerLost{});
    client_->say_goodbye("it was stopped");
    client_.reset();
  }

 private:
  void on(const transport::Assignment& assignment) {
    on(transport::LearnerLost{});
    supervisor_ = spawn_supervisor(system(), assignment, workers_, {caf::actor(this), wakeup_});
    monitor(supervisor_);
  }
  void on(const RolloutSetup& setup) { post(supervisor_, setup); }
  void on(const transport::Credit& credit) { post(supervisor_, credit); }
  void on(const transport::LearnerLost& /*lost*/) { stop_actor(std::exchange(supervisor_, nullptr)); }
  void on(const transport::RunFinished& /*finished*/) { quit(); }

  std::shared_ptr<transport::WorkerClient> client_;
  std::shared_ptr<const net::EventFd> wakeup_ = std::make_shared<const net::EventFd>();
  int workers_;
  StatusListener on_status_;
  caf::actor supervisor_;
};

}  // namespace

caf::actor spawn_client(caf::actor_system& system, std::shared_ptr<transport::WorkerClient> client, int workers,
                        StatusListener on_status) {
  return spawn_detached(
      [&] { return system.spawn<ClientActor, caf::detached>(std::move(client), workers, std::move(on_status)); });
}

void work(const WorkerLaunch& launch, const Catalogue& catalogue) {
  require_threads(service_threads + launch.workers);
  std::optional<Metrics> metrics;
  if (launch.metrics) log_info("metrics are at " + metrics.emplace(*launch.metrics).url());
  const auto publish = [&](const Status& status) {
    if (metrics) metrics->publish(status);
  };

  zmq::context_t context;
  ActorSystemConfig scheduler;
  caf::actor_system system(scheduler);
  const caf::scoped_actor self(system);
  auto own_end = std::make_shared<transport::WorkerClient>(context, launch.learner, launch.workers, catalogue,
                                                           metrics ? std::optional(metrics->address()) : std::nullopt);
  const caf::actor client = spawn_client(system, std::move(own_end), launch.workers, publish);
  self->monitor(client);
  const std::stop_callback on_stop(launch.stop, [&] { stop_actor(client); });
  self->receive([](const caf::down_msg& down) {
    if (down.reason && down.reason != caf::exit_reason::user_shutdown) throw std::runtime_error(cause_of(down));
  });
}

}  // namespace palestra
