#include "actors/transport/worker_client.hpp"

#include <unistd.h>

#include <messages.pb.h>

#include "actors/transport/codec.hpp"
#include "actors/transport/local_frames.hpp"
#include "actors/transport/worker_balancer.hpp"
#include "config/toml.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "net/address.hpp"

namespace palestra::transport {
namespace {

constexpr std::chrono::milliseconds longest_wait{100};

std::string process_name() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  return concat(host.data(), ':', getpid());
}

}  // namespace

WorkerClient::WorkerClient(zmq::context_t& context, Destination destination, int workers, const Catalogue& catalogue,
                           std::optional<net::Address> metrics)
    : context_(context),
      home_(destination.endpoint),
      destination_(std::move(destination)),
      socket_(std::in_place, context, destination_.endpoint, destination_.keys, max_bytes_to_worker),
      workers_(workers),
      catalogue_(catalogue),
      self_{Machine::own(), std::move(metrics)} {
  tell_user("waiting for a learner at " + destination_.endpoint);
  keep_in_touch();
}

std::vector<WorkerClient::Event> WorkerClient::receive(const net::EventFd& wakeup) {
  wakeup.wait(socket(), longest_wait);
  return step();
}

std::vector<WorkerClient::Event> WorkerClient::step() {
  std::vector<Event> events;
  if (zmq::message_t frame; socket().recv(frame, zmq::recv_flags::dontwait)) {
    heard_ = Clock::now();
    pb::ToWorker message;
    if (const auto setup = shared_in<RolloutSetup>(frame)) {
      acknowledge_weights();
      events.emplace_back(rollout_setup_ = *setup);
    } else if (!frame.more() && message.ParseFromString(frame.to_string_view())) {
      handle(message, events);
    } else {
      log_warning("dropped a malformed message from the learner");
    }
  } else if (!local() && Clock::now() - heard_ > net::silence_limit) {
    if (config_) {
      lose_learner(events);
    } else if (destination_.endpoint != home_) {
      log_warning("nothing answers at ", destination_.endpoint, ", where the run sent this worker");
    }
    // The connection may be half open, and ZeroMQ never redials one that has broken its protocol.
    dial(home_);
  }
  check_handshakes();
  if (const Seconds wait = destination_.wait; !config_ && wait > Seconds(0) && Clock::now() - alone_since_ > wait) {
    throw std::runtime_error(concat("no learner has answered at ", destination_.endpoint, " for ", wait.count(), " s"));
  }
  keep_in_touch();
  return events;
}

void WorkerClient::dial(const std::string& endpoint) {
  destination_.endpoint = endpoint;
  socket().set(zmq::sockopt::linger, 0);
  socket_.emplace(context_, endpoint, destination_.keys, max_bytes_to_worker);
  heard_ = Clock::now();
  next_heartbeat_ = {};
}

void WorkerClient::move_to(std::string endpoint, std::vector<Event>& events) {
  if (const std::size_t host = endpoint.find(same_host); endpoint.starts_with("tcp:") && host != std::string::npos) {
    endpoint = home_.substr(0, home_.rfind(':')) + endpoint.substr(host + same_host.size());
  }
  if (config_) end_session(events);
  dial(net::Endpoint::parse(endpoint).text);
}

void WorkerClient::keep_in_touch() {
  if (Clock::now() < next_heartbeat_ || (socket().get(zmq::sockopt::events) & ZMQ_POLLOUT) == 0) return;
  next_heartbeat_ = Clock::now() + heartbeat_interval;
  pb::ToLearner message;
  if (config_) {
    message.mutable_heartbeat();
  } else {
    message.mutable_hello()->set_protocol(protocol_version);
    message.mutable_hello()->set_name(process_name());
    message.mutable_hello()->set_workers(workers_);
    if (!local()) write_profile(self_, *message.mutable_hello()->mutable_profile());
  }
  send(message);
}

void WorkerClient::check_handshakes() {
  using enum net::WorkerSocket::Handshake;
  const auto trouble = socket_->trouble();
  if (trouble == untroubled) return;
  const std::string learner = "the learner at " + destination_.endpoint;
  if (trouble == unlisted) throw std::runtime_error(learner + " does not list this worker's key");
  if (trouble == mismatched) {
    throw std::runtime_error(learner +
                             (destination_.keys ? " has no keys, and this worker has" : " needs keys: add --keys"));
  }
  // One failure is what a learner's death looks like.
  if (++failed_handshakes_ != 3) return;
  log_warning(
      destination_.endpoint,
      " keeps breaking off the handshake. Is it a learner, and are its keys and this worker's from one keygen?");
}

void WorkerClient::handle(const pb::ToWorker& message, std::vector<Event>& events) {
  if (message.has_refusal())
    throw std::runtime_error("the learner refused this worker: " + quote(message.refusal().text()));
  if (message.has_welcome()) {
    events.emplace_back(accept(message.welcome()));
  } else if (message.has_redirect()) {
    move_to(message.redirect().text(), events);
  } else if (message.has_finish()) {
    tell_user("the run has finished");
    events.emplace_back(RunFinished{});
  } else if (config_ && message.has_unknown_session() && message.unknown_session() == session_) {
    lose_learner(events);
  } else if (config_) {
    try {
      take_setup(message, events);
    } catch (const std::runtime_error& error) {
      withdraw(error.what());  // such as an opponent that this build lacks
    }
  }
}

void WorkerClient::take_setup(const pb::ToWorker& message, std::vector<Event>& events) {
  if (message.has_mix()) rollout_setup_.mix = std::make_shared<const OpponentMix>(decode(message.mix(), *config_));
  if (message.has_weights()) {
    acknowledge_weights();
    rollout_setup_.weights = std::make_shared<const Weights>(decode(message.weights(), *config_));
  }
  if (!rollout_setup_.weights || !rollout_setup_.mix) return;
  if (message.has_weights()) events.emplace_back(rollout_setup_);
  if (message.has_credit()) {
    if (message.credit() > max_credit) throw std::runtime_error("its credit is out of range");
    events.emplace_back(Credit{static_cast<int>(message.credit())});
  }
}

void WorkerClient::acknowledge_weights() {
  pb::ToLearner receipt;
  receipt.mutable_receipt();
  send(receipt);
}

Assignment WorkerClient::accept(const pb::Welcome& welcome) {
  session_ = welcome.session();
  failed_handshakes_ = 0;
  rollout_setup_ = {};
  try {
    config::Reader reader(config::parse_toml(welcome.config(), "the learner's configuration"));
    config_ = PlayConfig::read(reader, catalogue_);
    reader.finish();
    require(config_->rollout.backend);
    if (const std::string own = config_->ruleset->fingerprint(); own != welcome.fingerprint()) {
      throw std::runtime_error(
          concat("the learner has ", quote(welcome.fingerprint()), ", and the worker ", quote(own)));
    }
  } catch (const std::runtime_error& error) {
    withdraw(error.what());
  }
  tell_user(
      concat("joined run ", std::hex, welcome.run_id(), " of ", config_->game->name, " at ", destination_.endpoint));
  return {*config_, {session_, local() ? Envelope::Form::local : Envelope::Form::compressed}, welcome.seed()};
}

void WorkerClient::withdraw(const std::string& reason) {
  say_goodbye(reason);
  throw std::runtime_error("this build cannot join the run: " + reason);
}

void WorkerClient::lose_learner(std::vector<Event>& events) {
  tell_user("lost the learner; waiting for one at " + home_);
  end_session(events);
}

void WorkerClient::end_session(std::vector<Event>& events) {
  config_.reset();
  session_ = 0;
  next_heartbeat_ = {};
  alone_since_ = Clock::now();
  events.emplace_back(LearnerLost{});
}

void WorkerClient::deliver(const EncodedParcel& parcel) {
  if (!socket().send(zmq::buffer(parcel.header), zmq::send_flags::dontwait | zmq::send_flags::sndmore)) return;
  // The frame shares the columns' bytes, and lets go of them when ZeroMQ has done with it.
  const auto release = [](void* /*data*/, void* share) { delete static_cast<Parcel::Bytes*>(share); };
  zmq::message_t frame = parcel.local ? local_frame(parcel.local)
                                      : zmq::message_t(parcel.columns.writable(), parcel.columns.data.size(), release,
                                                       new Parcel::Bytes(parcel.columns));
  parcels_ += socket().send(frame, zmq::send_flags::dontwait) ? 1 : 0;
}

void WorkerClient::report_failure(const std::string& cause) {
  pb::ToLearner message;
  message.mutable_failure()->set_text(cause);
  send(message);
}

void WorkerClient::say_goodbye(const std::string& reason) {
  pb::ToLearner message;
  message.mutable_goodbye()->set_text(reason);
  send(message);
}

void WorkerClient::send(pb::ToLearner& message) {
  message.set_session(session_);
  std::ignore = socket().send(zmq::buffer(message.SerializeAsString()), zmq::send_flags::dontwait);
}

/// The learner's own workers come and go with it, which is no news.
void WorkerClient::tell_user(const std::string& line) const {
  if (!local()) log_info(line);
}

}  // namespace palestra::transport
