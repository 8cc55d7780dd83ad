// Within a process, a frame stands for an object, which is neither serialised nor copied. A frame is known by its
// address, which one from outside can never have.
#pragma once

#include <any>
#include <memory>

#include <zmq.hpp>

namespace palestra::transport {

/// The frame, and any copy that ZeroMQ makes of it, keeps the object alive.
zmq::message_t local_frame(std::any object);
/// Empty for any other frame.
std::any object_of(const zmq::message_t& frame);

/// For a frame made of a `std::shared_ptr<const T>`; null for any other.
template <class T>
std::shared_ptr<const T> shared_in(const zmq::message_t& frame) {
  const std::any object = object_of(frame);
  const auto* shared = std::any_cast<std::shared_ptr<const T>>(&object);
  return shared != nullptr ? *shared : nullptr;
}

}  // namespace palestra::transport
