#include "actors/training.hpp"
#include "actors/worker_actors.hpp"

namespace palestra {
namespace {

class LinkActor : public caf::event_based_actor {
 public:
  LinkActor(caf::actor_config& config, std::shared_ptr<wire::Link> link, int workers, Log log)
      : event_based_actor(config), link_(std::move(link)), workers_(workers), log_(std::move(log)) {}

  caf::behavior make_behavior() override {
    keep_cause_of_death(this);
    set_down_handler([this](const caf::down_msg& down) {
      if (down.source == supervisor_) throw std::runtime_error(cause_of(down));
    });
    post(caf::actor(this), Poll{});
    return {[this](const Mail<Poll>& /*poll*/) {
              for (const auto& event : link_->receive(*bell_))
                std::visit([this](const auto& news) { on(news); }, event);
              post(caf::actor(this), Poll{});
            },
            [this](const Mail<Parcel>& parcel) { link_->send(parcel.body.bytes); },
            [this](const Mail<Restart>& restart) { link_->report_failure(restart.body.cause); }};
  }

  void on_exit() override {
    on(wire::LearnerLost{});
    link_->say_goodbye("it was stopped");
    link_.reset();
  }

 private:
  void on(const wire::Assignment& assignment) {
    on(wire::LearnerLost{});
    supervisor_ = spawn_supervisor(system(), assignment, workers_, {caf::actor(this), bell_}, log_);
    monitor(supervisor_);
  }
  void on(const Orders& orders) { post(supervisor_, orders); }
  void on(const wire::Credit& credit) { post(supervisor_, credit); }
  void on(const wire::LearnerLost& /*lost*/) { dismiss(std::exchange(supervisor_, nullptr)); }
  void on(const wire::RunFinished& /*finished*/) { quit(); }

  std::shared_ptr<wire::Link> link_;
  std::shared_ptr<const wire::Doorbell> bell_ = std::make_shared<const wire::Doorbell>();
  int workers_;
  Log log_;
  caf::actor supervisor_;
};

}  // namespace

caf::actor spawn_link(caf::actor_system& system, std::shared_ptr<wire::Link> link, int workers, const Log& log) {
  return system.spawn<LinkActor, caf::detached>(std::move(link), workers, log);
}

void work(const wire::Endpoint& endpoint, int workers, const Catalogue& catalogue, const Log& log,
          const std::stop_token& stop) {
  zmq::context_t context;
  QuietScheduler scheduler;
  caf::actor_system system(scheduler);
  const caf::scoped_actor self(system);
  const caf::actor link =
      spawn_link(system, std::make_shared<wire::Link>(context, endpoint.text, workers, catalogue, log), workers, log);
  self->monitor(link);
  const std::stop_callback on_stop(stop, [&] { dismiss(link); });
  self->receive([](const caf::down_msg& down) {
    if (down.reason && down.reason != caf::exit_reason::user_shutdown) throw std::runtime_error(cause_of(down));
  });
}

}  // namespace palestra
