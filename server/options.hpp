#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <stop_token>

#include "core/stopwatch.hpp"
#include "net/address.hpp"
#include "net/keys.hpp"

namespace palestra::server {

struct Options {
  net::Address listen{"127.0.0.1", 8080};
  std::optional<net::Endpoint> zeromq;
  std::optional<net::LearnerKeys> keys;  ///< For `zeromq`.
  std::vector<std::string> players;      ///< NAME=PLAYER
  std::string token;                     ///< Empty for none.
  std::set<std::string> origins;
  std::set<std::string> hosts;  ///< Names that it answers to, as `parse_host` gives them, or "*".
  std::optional<std::filesystem::path> memory;
  bool dev = false;

  int rate = 100'000;  ///< Calls a second from one address.
  int max_connections = 4096;
  int max_tables = 20'000;
  Seconds table_idle{1800};

  std::stop_token stop;
};

inline constexpr std::size_t max_body_bytes = std::size_t{256} << 10;
inline constexpr std::size_t max_header_bytes = std::size_t{8} << 10;
inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_move_bytes = 255;
inline constexpr std::size_t max_idempotency_key_bytes = 255;
/// A key that repeats an invitation gets its seat's token, so it must be hard to guess.
inline constexpr std::size_t min_join_key_bytes = 16;
inline constexpr Seconds max_replay_time{2};
inline constexpr std::chrono::seconds max_queue_time{5};
inline constexpr std::chrono::seconds drain_limit{10};

}  // namespace palestra::server
