#pragma once

#include <algorithm>
#include <atomic>

#include "core/machine.hpp"

namespace palestra {

/// Held by a thread while it plays matches, so that a learner in its process leaves it a core. Were they to share cores
/// evenly, the learner would finish first, and then stand idle until the next batch was played.
class BusyCore {
 public:
  BusyCore() { ++held; }
  BusyCore(const BusyCore&) = delete;
  BusyCore& operator=(const BusyCore&) = delete;
  ~BusyCore() { --held; }

  /// How many of that many threads would now have a core to themselves; 1 at least.
  static int room_for(int threads) {
    static const int cpus = usable_cpus();
    return std::clamp(std::max(cpus, threads) - held, 1, threads);
  }

 private:
  static inline std::atomic<int> held = 0;
};

}  // namespace palestra
