#pragma once

#include <variant>

#include "actors/wire/protocol.hpp"
#include "actors/wire/socket.hpp"
#include "learner/log.hpp"
#include "learner/options.hpp"
#include "learner/orders.hpp"

namespace palestra::pb {
class ToLearner;
class ToWorker;
class Welcome;
}  // namespace palestra::pb

namespace palestra::wire {

/// A learner has taken this process on. Whatever it was doing for an earlier one is void.
struct Assignment {
  PlayConfig config;
  std::uint64_t session = 0;
  std::uint64_t seed = 0;
};
struct Credit {
  int parcels = 0;
};
struct LearnerLost {};
struct RunFinished {};

/// A worker process's end of the wire. It keeps greeting until a learner answers, and again whenever that one is
/// lost. One thread at a time.
class Link {
 public:
  /// `Orders` always come before the `Credit` that is to be spent with them.
  using Event = std::variant<Assignment, Orders, Credit, LearnerLost, RunFinished>;

  Link(zmq::context_t& context, const std::string& endpoint, int workers, const Catalogue& catalogue, Log log);

  /// Waits a moment for a message or the bell. Throws if this build and the learner's cannot work together.
  std::vector<Event> receive(const Doorbell& bell);

  /// A message from `encode`. It is lost if there is no connection, and so is the session that it belongs to.
  void send(const std::string& bytes);
  void report_failure(const std::string& cause);
  void say_goodbye(const std::string& reason);

 private:
  void handle(const pb::ToWorker& message, std::vector<Event>& events);
  void take_orders(const pb::ToWorker& message, std::vector<Event>& events);
  Assignment accept(const pb::Welcome& welcome);
  void lose_learner(std::vector<Event>& events);
  void send(pb::ToLearner& message);
  void tell_user(const std::string& line) const;

  zmq::socket_t socket_;
  std::string endpoint_;
  int workers_;
  const Catalogue& catalogue_;
  Log log_;
  std::optional<PlayConfig> config_;  ///< Set during a session.
  std::uint64_t session_ = 0;
  Orders orders_;
  Clock::time_point heard_;
  Clock::time_point next_heartbeat_;
};

}  // namespace palestra::wire
