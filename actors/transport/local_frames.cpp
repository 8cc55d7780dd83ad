#include "actors/transport/local_frames.hpp"

#include <mutex>
#include <set>

namespace palestra::transport {
namespace {

struct LiveObjects {
  std::mutex mutex;
  std::set<const void*> addresses;
};

LiveObjects& live_objects() {
  static LiveObjects live;
  return live;
}

void release_object(void* object, void* /*hint*/) {
  const std::unique_ptr<std::any> owned(static_cast<std::any*>(object));
  const std::scoped_lock lock(live_objects().mutex);
  live_objects().addresses.erase(object);
}

}  // namespace

zmq::message_t local_frame(std::any object) {
  auto* kept = new std::any(std::move(object));
  zmq::message_t frame(kept, sizeof *kept, release_object);
  const std::scoped_lock lock(live_objects().mutex);
  live_objects().addresses.insert(kept);
  return frame;
}

std::any object_of(const zmq::message_t& frame) {
  const std::scoped_lock lock(live_objects().mutex);
  return live_objects().addresses.contains(frame.data()) ? *frame.data<std::any>() : std::any();
}

}  // namespace palestra::transport
