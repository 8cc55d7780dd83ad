#include "actors/wire/socket.hpp"

#include <array>
#include <sys/eventfd.h>
#include <system_error>
#include <unistd.h>

#include "actors/wire/protocol.hpp"
#include "config/error.hpp"
#include "config/text.hpp"

namespace palestra::wire {
namespace {

zmq::socket_t bounded_socket(zmq::context_t& context, zmq::socket_type type, std::int64_t max_bytes) {
  zmq::socket_t socket(context, type);
  socket.set(zmq::sockopt::maxmsgsize, max_bytes);
  socket.set(zmq::sockopt::rcvhwm, 64);
  // Credit keeps the queue far shorter than this: two parcels a worker.
  socket.set(zmq::sockopt::sndhwm, 4 * max_workers_per_process);
  socket.set(zmq::sockopt::linger, 500);  // milliseconds for a last word to leave
  return socket;
}

}  // namespace

Doorbell::Doorbell() : descriptor_(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC)) {
  if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "eventfd");
}

Doorbell::~Doorbell() { ::close(descriptor_); }

void Doorbell::ring() const { eventfd_write(descriptor_, 1); }

void Doorbell::wait(zmq::socket_t& socket, std::chrono::milliseconds patience) const {
  std::array<zmq_pollitem_t, 2> items{{{socket.handle(), 0, ZMQ_POLLIN, 0}, {nullptr, descriptor_, ZMQ_POLLIN, 0}}};
  zmq_poll(items.data(), items.size(), patience.count());  // an interrupted wait is just a short one
  eventfd_t rings = 0;
  if (items[1].revents != 0) eventfd_read(descriptor_, &rings);
}

zmq::socket_t learner_socket(zmq::context_t& context) {
  zmq::socket_t socket = bounded_socket(context, zmq::socket_type::router, max_bytes_to_learner);
  socket.set(zmq::sockopt::router_mandatory, true);
  socket.bind(local_endpoint);
  return socket;
}

std::string listen(zmq::socket_t& socket, const std::string& endpoint) {
  try {
    socket.set(zmq::sockopt::ipv6, endpoint.find('[') != std::string::npos);
    socket.bind(endpoint);
    return socket.get(zmq::sockopt::last_endpoint);
  } catch (const zmq::error_t& error) {
    throw std::runtime_error(concat("cannot listen on ", endpoint, ": ", error.what()));
  }
}

zmq::socket_t worker_socket(zmq::context_t& context, const std::string& endpoint) {
  zmq::socket_t socket = bounded_socket(context, zmq::socket_type::dealer, max_bytes_to_worker);
  socket.set(zmq::sockopt::immediate, true);  // nothing piles up while there is no learner
  socket.set(zmq::sockopt::reconnect_ivl_max, 1000);
  socket.set(zmq::sockopt::ipv6, endpoint.find('[') != std::string::npos);
  if (endpoint == local_endpoint) socket.set(zmq::sockopt::routing_id, local_identity);
  try {
    socket.connect(endpoint);
  } catch (const zmq::error_t& error) {
    throw UsageError(concat("cannot connect to ", endpoint, ": ", error.what()));
  }
  return socket;
}

}  // namespace palestra::wire
