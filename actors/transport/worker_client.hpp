#pragma once

#include <variant>

#include "actors/transport/codec.hpp"
#include "actors/transport/destination.hpp"
#include "actors/transport/roster.hpp"
#include "actors/transport/traffic.hpp"
#include "learner/options.hpp"
#include "learner/rollout/rollout_setup.hpp"
#include "net/socket.hpp"

namespace palestra::pb {
class ToLearner;
class ToWorker;
class Welcome;
}  // namespace palestra::pb

namespace palestra::transport {

/// A learner has taken this process on. Whatever it was doing for an earlier one is void.
struct Assignment {
  PlayConfig config;
  Envelope envelope;
  std::uint64_t seed = 0;
};
struct Credit {
  int parcels = 0;
};
struct LearnerLost {};
struct RunFinished {};

/// A worker process's end of the wire. It keeps greeting until a learner answers, and again whenever that one is
/// lost. One thread at a time.
class WorkerClient {
 public:
  /// `RolloutSetup` always come before the `Credit` that is to be spent with them.
  using Event = std::variant<Assignment, RolloutSetup, Credit, LearnerLost, RunFinished>;

  /// `metrics` is where this process serves them, for the learner to tell Prometheus.
  WorkerClient(zmq::context_t& context, Destination destination, int workers, const Catalogue& catalogue,
               std::optional<net::Address> metrics = {});

  /// Deals with the next message, if there is one, and never waits. Throws if the learner refuses this process, if
  /// their builds cannot work together, or if there has been no learner for too long.
  std::vector<Event> step();
  /// Likewise, after waiting a moment for a message or a wake-up.
  std::vector<Event> receive(const net::EventFd& wakeup);
  /// To wait on. The next `step` may replace it.
  zmq::socket_t& socket() { return **socket_; }
  ClientState state() const { return {config_.has_value(), parcels_}; }

  /// It is lost if there is no connection, and so is the session that it belongs to.
  void deliver(const EncodedParcel& parcel);
  void report_failure(const std::string& cause);
  void say_goodbye(const std::string& reason);

 private:
  void dial(const std::string& endpoint);
  void move_to(std::string endpoint, std::vector<Event>& events);
  void keep_in_touch();
  void check_handshakes();
  void handle(const pb::ToWorker& message, std::vector<Event>& events);
  void take_setup(const pb::ToWorker& message, std::vector<Event>& events);
  void acknowledge_weights();
  Assignment accept(const pb::Welcome& welcome);
  [[noreturn]] void withdraw(const std::string& reason);
  void lose_learner(std::vector<Event>& events);
  void end_session(std::vector<Event>& events);
  void send(pb::ToLearner& message);
  void tell_user(const std::string& line) const;
  bool local() const { return destination_.endpoint == net::local_endpoint; }

  zmq::context_t& context_;
  std::string home_;  ///< The endpoint that it was given, which it goes back to whenever it loses another rank.
  Destination destination_;
  std::optional<net::WorkerSocket> socket_;
  int workers_;
  const Catalogue& catalogue_;
  RemoteProcess self_;
  std::optional<PlayConfig> config_;  ///< Set during a session.
  std::uint64_t session_ = 0;
  RolloutSetup rollout_setup_;
  std::int64_t parcels_ = 0;
  int failed_handshakes_ = 0;               ///< Since the last session.
  Clock::time_point heard_ = Clock::now();  ///< Or when the socket was made.
  Clock::time_point alone_since_ = heard_;
  Clock::time_point next_heartbeat_;
};

}  // namespace palestra::transport
