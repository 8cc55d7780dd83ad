#pragma once

#include <cstdint>

namespace palestra::wire {

/// The learner's side of the wire. Counts are since the process started.
struct Traffic {
  int processes = 0;  ///< Other processes now connected.
  int workers = 0;    ///< Now connected, local ones included.
  std::int64_t bytes_received = 0;
  std::int64_t malformed = 0;
  std::int64_t stray_parcels = 0;  ///< From a session that has ended.
  std::int64_t worker_restarts = 0;
};

}  // namespace palestra::wire
