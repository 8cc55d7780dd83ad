#pragma once

#include <functional>
#include <memory>

namespace palestra {

/// Threads that help their owner with a job in parts. Between jobs they sleep, which leaves their cores to the workers.
class ThreadPool {
 public:
  /// Calls `part` with each number below `parts`, on as many threads, this one included, and waits for all.
  void run(int parts, const std::function<void(int)>& part);

 private:
  struct Helpers;
  std::shared_ptr<Helpers> helpers_;
};

/// Calls `job` with each number below `jobs`, on up to so many threads, each of which takes the next as it comes free.
/// After an exception no more are begun.
void run_jobs(std::size_t jobs, int threads, const std::function<void(std::size_t)>& job);

}  // namespace palestra
