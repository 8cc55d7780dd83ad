#pragma once

#include <chrono>
#include <cstdint>

namespace palestra::wire {

using Clock = std::chrono::steady_clock;

inline constexpr std::uint32_t protocol_version = 1;

/// Heartbeats are our own: ZeroMQ's can abort the process when a receive queue is full.
inline constexpr std::chrono::seconds heartbeat_interval{1};
inline constexpr std::chrono::seconds silence_limit{8};

inline constexpr int max_workers_per_process = 1024;
inline constexpr std::size_t max_processes = 4096;
inline constexpr std::int64_t max_bytes_to_learner = std::int64_t{128} << 20;
inline constexpr std::int64_t max_bytes_to_worker = std::int64_t{1} << 30;

/// Where the learner's own workers connect, and the identity that tells them from other processes.
inline constexpr const char* local_endpoint = "inproc://learner";
inline constexpr const char* local_identity = "local";

}  // namespace palestra::wire
