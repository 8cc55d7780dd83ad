#pragma once

#include <chrono>
#include <memory>
#include <string>

#include <zmq.hpp>

namespace palestra::wire {

/// Lets any thread wake the one that waits on a socket, such as after putting a message in its actor's mailbox.
class Doorbell {
 public:
  Doorbell();
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell();

  void ring() const;

  /// Waits until the socket has a message, the bell rings, or the time is up.
  void wait(zmq::socket_t& socket, std::chrono::milliseconds patience) const;

 private:
  int descriptor_;
};

/// The learner's one socket, bound for its own workers. A send to a peer that is gone or clogged fails, where by
/// default it would be dropped in silence.
zmq::socket_t learner_socket(zmq::context_t& context);

/// Binds it for other processes too. Returns the endpoint, with the port that was chosen.
std::string listen(zmq::socket_t& socket, const std::string& endpoint);

/// A worker process's one socket. It connects, and reconnects, in the background.
zmq::socket_t worker_socket(zmq::context_t& context, const std::string& endpoint);

}  // namespace palestra::wire
