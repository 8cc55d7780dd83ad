#include "core/machine.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <latch>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <thread>
#include <unistd.h>
#include <vector>

#include "core/text.hpp"

namespace palestra {

Machine Machine::own() {
  utsname names{};
  uname(&names);
  Machine machine{names.nodename, concat(names.sysname, ' ', names.release, ' ', names.machine), "", usable_cpus(),
                  std::round(usable_megabytes())};
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; machine.processor.empty() && std::getline(processors, line);) {
    if (line.starts_with("model name")) machine.processor = trim(std::string_view(line).substr(line.find(':') + 1));
  }
  return machine;
}

int usable_cpus() {
  cpu_set_t allowed;
  const int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  // Version 2 of control groups, then version 1. With no quota they read "max" and -1.
  double quota = 0;
  double period = 0;
  if (!(std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period)) {
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream("/sys/fs/cgroup/cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? std::min(cpus, static_cast<int>(std::ceil(quota / period))) : cpus;
}

double usable_megabytes() {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * getpagesize();
  for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (double limit = 0; std::ifstream(file) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes / 1e6;
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double resident_megabytes() {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * getpagesize() / 1e6;
}

double open_descriptors() {
  std::error_code unlisted;
  return static_cast<double>(std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd", unlisted)));
}

void require_threads(int count) {
  std::latch counted(1);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  std::error_code cause;
  try {
    while (std::ssize(threads) < count) threads.emplace_back([&] { counted.wait(); });
  } catch (const std::system_error& error) {
    cause = error.code();
  }
  counted.count_down();
  if (!cause) return;
  throw std::system_error(cause, concat("cannot start ", count, " more threads, only ", threads.size(),
                                        ". Raise the limit on processes or on memory (ulimit, or the container's)"));
}

void keep_freed_memory() {
  constexpr int mebibyte = 1 << 20;
  // NOLINTBEGIN(concurrency-mt-unsafe): called once, before any other thread starts
  mallopt(M_MMAP_THRESHOLD, 32 * mebibyte);
  mallopt(M_TRIM_THRESHOLD, 256 * mebibyte);
  // NOLINTEND(concurrency-mt-unsafe)
}

void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace palestra
