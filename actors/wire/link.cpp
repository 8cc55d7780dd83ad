#include "actors/wire/link.hpp"

#include <unistd.h>

#include <messages.pb.h>

#include "actors/wire/codec.hpp"
#include "config/text.hpp"
#include "config/toml.hpp"

namespace palestra::wire {
namespace {

constexpr std::chrono::milliseconds longest_wait{100};

std::string process_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return concat(host.data(), ':', getpid());
}

}  // namespace

Link::Link(zmq::context_t& context, const std::string& endpoint, int workers, const Catalogue& catalogue, Log log)
    : socket_(worker_socket(context, endpoint)),
      endpoint_(endpoint),
      workers_(workers),
      catalogue_(catalogue),
      log_(std::move(log)) {
  tell_user("waiting for a learner at " + endpoint_);
}

std::vector<Link::Event> Link::receive(const Doorbell& bell) {
  if (Clock::now() >= next_heartbeat_ && (socket_.get(zmq::sockopt::events) & ZMQ_POLLOUT) != 0) {
    next_heartbeat_ = Clock::now() + heartbeat_interval;
    pb::ToLearner message;
    if (config_) {
      message.mutable_heartbeat();
    } else {
      message.mutable_hello()->set_protocol(protocol_version);
      message.mutable_hello()->set_name(process_name());
      message.mutable_hello()->set_workers(workers_);
    }
    send(message);
  }

  bell.wait(socket_, longest_wait);
  std::vector<Event> events;
  if (zmq::message_t frame; socket_.recv(frame, zmq::recv_flags::dontwait)) {
    heard_ = Clock::now();
    pb::ToWorker message;
    if (message.ParseFromString(frame.to_string_view())) {
      handle(message, events);
    } else {
      log_("warning: dropped a malformed message from the learner");
    }
  }
  if (config_ && Clock::now() - heard_ > silence_limit) lose_learner(events);
  return events;
}

void Link::handle(const pb::ToWorker& message, std::vector<Event>& events) {
  if (message.has_refusal())
    throw std::runtime_error("the learner refused this worker: " + quote(message.refusal().text()));
  if (message.has_welcome()) {
    events.emplace_back(accept(message.welcome()));
  } else if (message.has_finish()) {
    tell_user("the run has finished");
    events.emplace_back(RunFinished{});
  } else if (config_ && message.has_unknown_session() && message.unknown_session() == session_) {
    lose_learner(events);
  } else if (config_) {
    try {
      take_orders(message, events);
    } catch (const std::runtime_error& error) {
      log_(concat("warning: dropped a malformed message from the learner: ", error.what()));
    }
  }
}

void Link::take_orders(const pb::ToWorker& message, std::vector<Event>& events) {
  if (message.has_lineup()) orders_.lineup = std::make_shared<const Lineup>(decode(message.lineup(), *config_));
  if (message.has_weights()) orders_.weights = std::make_shared<const Weights>(decode(message.weights(), *config_));
  if (!orders_.weights || !orders_.lineup) return;
  if (message.has_weights()) events.emplace_back(orders_);
  if (message.has_credit()) {
    if (message.credit() > 4 * max_workers_per_process) throw std::runtime_error("its credit is out of range");
    events.emplace_back(Credit{static_cast<int>(message.credit())});
  }
}

Assignment Link::accept(const pb::Welcome& welcome) {
  session_ = welcome.session();
  orders_ = {};
  try {
    config::Reader reader(config::parse_toml(welcome.config(), "the learner's configuration"));
    config_ = PlayConfig::read(reader, catalogue_);
    reader.finish();
    if (const std::string own = config_->ruleset->fingerprint(); own != welcome.fingerprint()) {
      throw std::runtime_error(
          concat("the learner has ", quote(welcome.fingerprint()), ", and the worker ", quote(own)));
    }
  } catch (const std::runtime_error& error) {
    say_goodbye(error.what());
    throw std::runtime_error(concat("this build cannot join the run: ", error.what()));
  }
  tell_user(concat("joined run ", std::hex, welcome.run_id(), " of ", config_->game->name, " at ", endpoint_));
  return {*config_, session_, welcome.seed()};
}

void Link::lose_learner(std::vector<Event>& events) {
  tell_user("lost the learner; waiting for one at " + endpoint_);
  config_.reset();
  session_ = 0;
  next_heartbeat_ = {};
  events.emplace_back(LearnerLost{});
}

void Link::send(const std::string& bytes) { std::ignore = socket_.send(zmq::buffer(bytes), zmq::send_flags::dontwait); }

void Link::report_failure(const std::string& cause) {
  pb::ToLearner message;
  message.mutable_failure()->set_text(cause);
  send(message);
}

void Link::say_goodbye(const std::string& reason) {
  pb::ToLearner message;
  message.mutable_goodbye()->set_text(reason);
  send(message);
}

void Link::send(pb::ToLearner& message) {
  message.set_session(session_);
  send(message.SerializeAsString());
}

/// The learner's own workers come and go with it, which is no news.
void Link::tell_user(const std::string& line) const {
  if (endpoint_ != local_endpoint) log_(line);
}

}  // namespace palestra::wire
