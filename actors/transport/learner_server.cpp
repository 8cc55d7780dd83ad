#include "actors/transport/learner_server.hpp"

#include <bit>

#include <messages.pb.h>

#include "actors/transport/codec.hpp"
#include "actors/transport/local_frames.hpp"
#include "config/toml.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "net/resolver.hpp"

namespace palestra::transport {
namespace {

/// So that a flood cannot keep the server from its other work.
constexpr int most_messages_at_once = 64;
/// So that a slow link is never sent a backlog of weights.
constexpr int most_unreceipted = 4;
/// Long enough for a process that is reconnecting to call.
constexpr std::chrono::milliseconds shortest_announcement{2500};

/// Only TCP gives one, and every other transport stays within this machine.
std::string source_of(zmq::message_t& frame) {
  const char* given = zmq_msg_gets(frame.handle(), "Peer-Address");
  const std::string address = unmapped(given != nullptr ? given : "");
  return address.empty() ? "127.0.0.1" : address;
}

}  // namespace

LearnerServer::LearnerServer(net::RouterSocket socket, Options options)
    : socket_(std::move(socket)), options_(std::move(options)), ledger_(options_.ppo, options_.config.rollout.parcel) {}

void LearnerServer::receive(ExperienceQueue& queue, const net::EventFd& wakeup, std::chrono::milliseconds moment) {
  wakeup.wait(*socket_, moment);
  read_messages([&](const auto&... message) { handle(message..., queue); });
}

void LearnerServer::read_messages(const Handler& handle) {
  zmq::message_t identity;
  for (int count = 0; count < most_messages_at_once && socket_->recv(identity, zmq::recv_flags::dontwait); ++count) {
    zmq::message_t header;
    const auto columns = std::make_shared<zmq::message_t>();  // a parcel is read in place, so it keeps its frame
    int frames = 0;
    for (bool more = true; more; ++frames) {
      zmq::message_t& frame = frames == 0 ? header : *columns;
      more = socket_->recv(frame) && frame.more();
      traffic_.bytes_received += identity.to_string_view() == net::local_identity() ? 0 : std::ssize(frame);
    }
    try {
      pb::ToLearner message;
      if (!message.ParseFromString(header.to_string_view()) || message.body_case() == pb::ToLearner::BODY_NOT_SET ||
          frames != (message.has_delivery() ? 2 : 1)) {
        throw std::runtime_error("it is not a message of this protocol");
      }
      handle({identity.to_string(), message.has_hello() ? source_of(header) : ""}, message, columns);
    } catch (const std::runtime_error& error) {
      // Only the 1st, 2nd, 4th, 8th... are logged.
      if (!std::has_single_bit(static_cast<std::uint64_t>(++traffic_.malformed))) continue;
      log_warning("dropped a malformed message (", traffic_.malformed, " so far): ", error.what());
    }
  }
}

void LearnerServer::handle(const Sender& sender, const pb::ToLearner& message, const Frame& columns,
                           ExperienceQueue& queue) {
  if (message.has_hello()) return greet(sender, message.hello());
  const std::string& identity = sender.identity;
  const auto known = peers_.find(identity);
  if (known == peers_.end() || known->second.session != message.session()) {
    traffic_.stray_parcels += message.has_delivery() ? 1 : 0;
    pb::ToWorker answer;
    answer.set_unknown_session(message.session());
    return send(identity, answer.SerializeAsString());
  }

  Peer& peer = known->second;
  peer.heard = Clock::now();
  peer.answered = true;
  if (message.has_delivery()) {
    receive_parcel(identity, message.delivery(), columns, queue);
  } else if (message.has_receipt()) {
    peer.unreceipted = std::max(0, peer.unreceipted - 1);
  } else if (message.has_failure()) {
    ++traffic_.worker_restarts;
    if (identity != net::local_identity())
      log_warning(peer.name, " restarted a worker: ", quote(message.failure().text()));
  } else if (message.has_goodbye()) {
    drop(identity, quote(message.goodbye().text()));
  }
}

void LearnerServer::receive_parcel(const std::string& identity, const pb::Delivery& delivery, const Frame& columns,
                                   ExperienceQueue& queue) {
  const Timing timing = timing_of(delivery);
  if (!ledger_.spend(identity, timing, Clock::now())) throw std::runtime_error("a parcel came without credit");
  const PlayConfig& config = options_.config;
  const auto local = shared_in<Parcel>(*columns);
  if (local) local->check(*config.ruleset, config.encoding);
  Parcel parcel = local ? *local : decode(delivery, {{columns->data<std::byte>(), columns->size()}, columns}, config);
  if (std::ranges::any_of(parcel.segments, [&](const Segment& segment) { return segment.version > version(); })) {
    throw std::runtime_error("a segment claims weights that do not exist yet");
  }
  traffic_.played_seconds += timing.played.count();
  traffic_.worker_times += timing.times;
  queue.add(std::move(parcel));
}

void LearnerServer::greet(const Sender& sender, const pb::Hello& hello) {
  const std::string& identity = sender.identity;
  const std::string name = "worker process " + quote(hello.name());
  pb::ToWorker answer;
  if (hello.protocol() != protocol_version || peers_.size() >= net::max_peers) {
    const std::string reason =
        hello.protocol() != protocol_version
            ? concat("it speaks protocol ", hello.protocol(), ", and the learner ", protocol_version)
            : concat("the learner already has ", net::max_peers, " processes");
    log_warning("refused ", name, ": ", reason);
    answer.mutable_refusal()->set_text(reason);
    return send(identity, answer.SerializeAsString());
  }

  if (hello.workers() == 0 || hello.workers() > max_workers_per_process) {
    throw std::runtime_error("a greeting is invalid");
  }
  std::optional<RemoteProcess> process;
  if (hello.has_profile()) process.emplace(read_profile(hello.profile())).address = sender.address;
  // Greetings pile up while the learner is starting, and one welcome answers them all.
  if (peers_.contains(identity) && !peers_.at(identity).answered) return;
  const int workers = static_cast<int>(hello.workers());
  if (!peers_.contains(identity) && redirect(identity, workers, traffic().workers + workers)) return;
  Peer& peer = peers_[identity] = {name, workers, net::unpredictable_number(), Clock::now(), process};
  roster_.reset();
  ledger_.open(identity, workers);
  pb::Welcome& welcome = *answer.mutable_welcome();
  welcome.set_run_id(options_.id);
  welcome.set_session(peer.session);
  welcome.set_fingerprint(options_.config.ruleset->fingerprint());
  welcome.set_config(to_toml(options_.config.settings));
  welcome.set_seed(derive_seed(options_.worker_seed, peer.session));  // so no restart deals the same games again
  send(identity, answer.SerializeAsString());
  send_setup(identity, peer);
  if (identity != net::local_identity())
    log_info(name, " joined with ", workers, workers == 1 ? " worker" : " workers");
}

bool LearnerServer::redirect(const std::string& identity, int workers, int here) {
  const auto endpoint =
      identity == net::local_identity() ? std::nullopt : options_.balancer.redirect(workers, here, Clock::now());
  if (!endpoint) return false;
  pb::ToWorker redirect;
  redirect.mutable_redirect()->set_text(*endpoint);
  send(identity, redirect.SerializeAsString());
  return true;
}

void LearnerServer::tick(const ExperienceQueue& queue, Clock::time_point now) {
  for (const auto& [identity, credit] : ledger_.grant(queue.totals().queued, now)) {
    send_setup(identity, peers_.at(identity));
    pb::ToWorker message;
    message.set_credit(credit);
    send(identity, message.SerializeAsString());
  }

  if (now < next_heartbeat_) return;
  next_heartbeat_ = now + heartbeat_interval;
  pb::ToWorker heartbeat;
  heartbeat.mutable_heartbeat();
  int here = traffic().workers;
  for (auto next = peers_.begin(); next != peers_.end();) {
    const auto [identity, peer] = *next++;
    if (peer.unreachable) {
      lose(identity, "its connection is gone");
    } else if (now - peer.heard > net::silence_limit) {
      lose(identity, concat("silent for ", net::silence_limit.count(), " s"));
    } else if (redirect(identity, peer.workers, here)) {
      here -= peer.workers;
      drop(identity, "it was sent to a rank with fewer workers");
    } else {
      send(identity, heartbeat.SerializeAsString());
    }
  }
  if (peers_.empty() && !said_idle_) log_info("there are no workers; waiting for one to connect");
  said_idle_ = peers_.empty();
}

void LearnerServer::publish(const RolloutSetup& setup, Seconds update) {
  ledger_.pace(update);
  const bool new_mix = setup.mix != options_.setup.mix;
  options_.setup = setup;
  weights_ = {};
  if (new_mix) mix_ = {};
  for (auto& [identity, peer] : peers_) {
    peer.has_weights = false;
    peer.has_mix = peer.has_mix && !new_mix;
    // The others get the newest with their next credit.
    if (ledger_.holds_credit(identity) && peer.unreceipted < most_unreceipted) send_setup(identity, peer);
  }
}

void LearnerServer::announce_finish(const std::stop_token& stop) {
  pb::ToWorker finish;
  finish.mutable_finish();
  peers_.erase(net::local_identity());
  for (const auto& [identity, peer] : peers_) send(identity, finish.SerializeAsString());

  const net::EventFd wakeup;
  const auto began = Clock::now();
  const auto awaited = [](const auto& entry) {
    return !entry.second.unreachable && Clock::now() - entry.second.heard < net::silence_limit;
  };
  while (!stop.stop_requested() &&
         (Clock::now() - began < shortest_announcement || std::ranges::any_of(peers_, awaited))) {
    wakeup.wait(*socket_, longest_wait);
    read_messages([&](const Sender& sender, const pb::ToLearner& message, const Frame& /*columns*/) {
      if (message.has_goodbye()) {
        peers_.erase(sender.identity);
        roster_.reset();
      } else {
        send(sender.identity, finish.SerializeAsString());
      }
    });
  }
}

Traffic LearnerServer::traffic() const {
  Traffic traffic = traffic_;
  traffic.refused = socket_.refused();
  traffic.turnaround_seconds = ledger_.turnaround().count();
  for (const auto& [identity, peer] : peers_) {
    traffic.processes += identity == net::local_identity() ? 0 : 1;
    traffic.workers += peer.workers;
  }
  return traffic;
}

const Roster& LearnerServer::roster() {
  if (roster_) return roster_;
  std::vector<RemoteProcess> processes;
  for (const auto& [identity, peer] : peers_) {
    if (peer.process) processes.push_back(*peer.process);
  }
  return roster_ = std::make_shared<const std::vector<RemoteProcess>>(std::move(processes));
}

void LearnerServer::send_setup(const std::string& identity, Peer& peer) {
  if (peer.has_weights) return;
  if (identity == net::local_identity()) {
    zmq::message_t frame = local_frame(std::make_shared<const RolloutSetup>(options_.setup));
    send(identity, frame);
  } else {
    if (mix_.empty()) mix_ = zmq::message_t(encode(*options_.setup.mix));
    if (weights_.empty()) weights_ = zmq::message_t(encode(*options_.setup.weights, options_.config));
    if (!peer.has_mix) send(identity, mix_);
    send(identity, weights_);
  }
  peer.has_weights = peer.has_mix = true;
  ++peer.unreceipted;
}

void LearnerServer::send(const std::string& identity, zmq::message_t& message) {
  zmq::message_t shared;
  shared.copy(message);
  try {
    if (socket_->send(zmq::buffer(identity), zmq::send_flags::sndmore | zmq::send_flags::dontwait) &&
        socket_->send(shared, zmq::send_flags::dontwait)) {
      traffic_.bytes_sent += identity == net::local_identity() ? 0 : std::ssize(message);
      return;
    }
  } catch (const zmq::error_t& error) {
    if (error.num() != EHOSTUNREACH) throw;
  }
  if (const auto peer = peers_.find(identity); peer != peers_.end()) peer->second.unreachable = true;
}

void LearnerServer::send(const std::string& identity, const std::string& bytes) {
  zmq::message_t message(bytes);
  send(identity, message);
}

void LearnerServer::drop(const std::string& identity, const std::string& reason) {
  if (identity != net::local_identity()) log_info(peers_.at(identity).name, " left: ", reason);
  ledger_.close(identity);
  roster_.reset();
  peers_.erase(identity);
}

void LearnerServer::lose(const std::string& identity, const std::string& reason) {
  traffic_.lost += identity == net::local_identity() ? 0 : 1;
  drop(identity, reason);
}

}  // namespace palestra::transport
