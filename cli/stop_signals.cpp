#include "cli/stop_signals.hpp"

namespace palestra::cli {

StopSignals::StopSignals() {
  sigemptyset(&signals_);
  sigaddset(&signals_, SIGINT);
  sigaddset(&signals_, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
  waiter_ = std::jthread([this](const std::stop_token& unneeded) {
    const timespec moment{.tv_nsec = 50'000'000};
    while (!unneeded.stop_requested()) {
      if (sigtimedwait(&signals_, nullptr, &moment) > 0) requested_.request_stop();
    }
  });
}

}  // namespace palestra::cli
