#pragma once

#include <csignal>
#include <stop_token>
#include <thread>

namespace palestra::cli {

/// Turns SIGINT and SIGTERM into a stop request. Make it before any other thread, so that all inherit its signal mask
/// and none is interrupted.
class StopSignals {
 public:
  StopSignals();

  std::stop_token token() const { return requested_.get_token(); }

 private:
  sigset_t signals_{};
  std::stop_source requested_;
  std::jthread waiter_;
};

}  // namespace palestra::cli
