#pragma once

#include <chrono>
#include <cstdint>

#include "core/stopwatch.hpp"

namespace palestra::transport {

using Clock = std::chrono::steady_clock;

inline constexpr std::uint32_t protocol_version = 5;

/// Heartbeats are our own: ZeroMQ's can abort the process when a receive queue is full.
inline constexpr std::chrono::seconds heartbeat_interval{1};

inline constexpr int max_workers_per_process = 1024;
inline constexpr std::size_t max_credit = 4096;  ///< That one process may hold: half of `net::max_queued`.
inline constexpr std::int64_t max_bytes_to_worker = std::int64_t{1} << 30;

/// What a worker says of the making of a parcel.
struct Timing {
  std::chrono::duration<double> waited{0};  ///< By its credit, for a free worker.
  std::chrono::duration<double> played{0};
  PhaseTimes times;  ///< Since the worker's last parcel.
};

}  // namespace palestra::transport
