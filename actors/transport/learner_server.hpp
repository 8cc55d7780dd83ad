#pragma once

#include <stop_token>

#include "actors/transport/credit.hpp"
#include "actors/transport/roster.hpp"
#include "actors/transport/traffic.hpp"
#include "actors/transport/worker_balancer.hpp"
#include "learner/data/experience_queue.hpp"
#include "learner/rollout/rollout_setup.hpp"
#include "net/socket.hpp"

namespace palestra::pb {
class Delivery;
class Hello;
class ToLearner;
}  // namespace palestra::pb

namespace palestra::transport {

/// The learner's end of the wire: greets worker processes, keeps them supplied with weights, opponents and credit, and
/// checks what they send into the queue. One thread at a time.
class LearnerServer {
 public:
  static constexpr std::chrono::milliseconds longest_wait{100};

  struct Options {
    PlayConfig config;
    PpoOptions ppo;
    std::uint64_t id = 0;
    std::uint64_t worker_seed = 0;
    RolloutSetup setup;
    WorkerBalancer balancer{0, {""}};
  };

  LearnerServer(net::RouterSocket socket, Options options);

  /// Waits a moment for a message or a wake-up, and takes in what has come.
  void receive(ExperienceQueue& queue, const net::EventFd& wakeup, std::chrono::milliseconds moment = longest_wait);
  /// Gives credit for what the queue lacks, sends heartbeats, and drops the processes that have fallen silent.
  void tick(const ExperienceQueue& queue, Clock::time_point now);
  /// `update` is how long the learner took to make them.
  void publish(const RolloutSetup& setup, Seconds update);
  /// Among several ranks: this one's part of a batch, and the workers that each has.
  void ask_for(std::int64_t decisions) { ledger_.aim_at(decisions); }
  void hear_of(std::vector<int> workers) { options_.balancer.hear(std::move(workers)); }
  /// Tells every process that is here, or that calls in the next moments, that the run has reached its length. Returns
  /// once those here have said goodbye, or have had long enough.
  void announce_finish(const std::stop_token& stop);

  std::int64_t version() const { return options_.setup.weights->version; }
  const RolloutSetup& setup() const { return options_.setup; }
  Traffic traffic() const;
  /// The worker processes now connected, other than the learner's own.
  const Roster& roster();

 private:
  struct Peer {
    std::string name;
    int workers = 0;
    std::uint64_t session = 0;
    Clock::time_point heard;
    std::optional<RemoteProcess> process;  ///< Nothing for the learner's own workers.
    int unreceipted = 0;                   ///< Weights still on their way.
    bool answered = false;                 ///< It has used its session.
    bool has_weights = false;
    bool has_mix = false;
    bool unreachable = false;
  };

  struct Sender {
    std::string identity;
    std::string address;  ///< Numeric, and known only with a greeting.
  };

  /// Gets the sender, its message, and the frame that follows a delivery.
  using Frame = std::shared_ptr<const zmq::message_t>;
  using Handler = std::function<void(const Sender&, const pb::ToLearner&, const Frame&)>;

  void read_messages(const Handler& handle);
  void handle(const Sender& sender, const pb::ToLearner& message, const Frame& columns, ExperienceQueue& queue);
  void receive_parcel(const std::string& identity, const pb::Delivery& delivery, const Frame& columns,
                      ExperienceQueue& queue);
  void greet(const Sender& sender, const pb::Hello& hello);
  bool redirect(const std::string& identity, int workers, int here);
  void send_setup(const std::string& identity, Peer& peer);
  void send(const std::string& identity, zmq::message_t& message);
  void send(const std::string& identity, const std::string& bytes);
  void drop(const std::string& identity, const std::string& reason);
  void lose(const std::string& identity, const std::string& reason);

  net::RouterSocket socket_;
  Options options_;
  // Encoded once, when another process first needs them. ZeroMQ shares the bytes among all the peers that they go to.
  zmq::message_t weights_;
  zmq::message_t mix_;
  std::map<std::string, Peer> peers_;  ///< By ZeroMQ identity.
  Roster roster_ = empty_roster();     ///< Null while it is out of date.
  CreditLedger ledger_;
  Traffic traffic_;
  Clock::time_point next_heartbeat_ = Clock::now() + heartbeat_interval;
  bool said_idle_ = false;
};

}  // namespace palestra::transport
