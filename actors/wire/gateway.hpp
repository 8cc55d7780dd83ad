#pragma once

#include "actors/wire/credit.hpp"
#include "actors/wire/socket.hpp"
#include "actors/wire/traffic.hpp"
#include "learner/intake.hpp"
#include "learner/log.hpp"
#include "learner/orders.hpp"

namespace palestra::pb {
class Hello;
class ToLearner;
}  // namespace palestra::pb

namespace palestra::wire {

/// The learner's end of the wire: greets worker processes, keeps them supplied with orders and credit, and checks
/// what they send into the intake. One thread at a time.
class Gateway {
 public:
  struct Run {
    PlayConfig config;
    std::uint64_t id = 0;
    std::uint64_t worker_seed = 0;
    Orders orders;
  };

  Gateway(zmq::socket_t socket, Run run, Log log);

  /// Waits a moment for a message or the bell, and takes in what has come.
  void receive(Intake& intake, const Doorbell& bell);
  /// Gives credit for what the intake lacks, sends heartbeats, and drops the processes that have fallen silent.
  void keep_house(const Intake& intake, Clock::time_point now);
  void publish(const Orders& orders);
  /// Tells the workers that the run has reached its length.
  void finish();

  std::int64_t version() const { return run_.orders.weights->version; }
  bool has_teacher() const { return run_.orders.has_teacher(); }
  Traffic traffic() const;

 private:
  struct Peer {
    std::string name;
    int workers = 0;
    std::uint64_t session = 0;
    Clock::time_point heard;
    bool heard_since_orders = true;
    bool has_weights = false;
    bool has_lineup = false;
    bool unreachable = false;
  };

  void handle(const std::string& identity, const pb::ToLearner& message, Intake& intake);
  void greet(const std::string& identity, const pb::Hello& hello);
  void send_orders(const std::string& identity, Peer& peer);
  void send(const std::string& identity, zmq::message_t& message);
  void send(const std::string& identity, const std::string& bytes);
  void drop(const std::string& identity, const std::string& reason);

  zmq::socket_t socket_;
  Run run_;
  Log log_;
  std::uint64_t incarnation_;
  std::uint64_t sessions_ = 0;
  // Encoded once. ZeroMQ shares the bytes among all the peers that they go to.
  zmq::message_t weights_;
  zmq::message_t lineup_;
  std::map<std::string, Peer> peers_;  ///< By ZeroMQ identity.
  CreditLedger ledger_;
  Traffic traffic_;
  Clock::time_point next_heartbeat_ = Clock::now() + heartbeat_interval;
  bool said_idle_ = false;
};

}  // namespace palestra::wire
