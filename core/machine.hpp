#pragma once

#include <string>

namespace palestra {

/// What a run records of each machine that it trains on.
struct Machine {
  std::string host;
  std::string system;     ///< The kernel and the architecture.
  std::string processor;  ///< Empty if the kernel does not name it.
  int cpus = 0;           ///< These two are what the process may use.
  double megabytes = 0;

  static Machine own();

  bool operator==(const Machine&) const = default;
};

/// The CPUs that this process may use, by its affinity and its control group's quota.
int usable_cpus();
/// Likewise the memory, by the machine's size and the control group's limit.
double usable_megabytes();

/// Of the whole process.
double cpu_seconds();
double resident_megabytes();
double open_descriptors();

/// Throws, naming the cause, unless this many more threads can be started. ZeroMQ and LibTorch would abort instead.
void require_threads(int count);

/// Makes the process keep the memory of freed tensors. By default the C library hands every large block back to the
/// kernel, and each minibatch would pay for its page faults again.
void keep_freed_memory();

/// Each connection takes a descriptor, and the usual soft limit is 1024.
void allow_many_descriptors();

}  // namespace palestra
