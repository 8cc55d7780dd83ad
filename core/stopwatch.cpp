#include "core/stopwatch.hpp"

#include <algorithm>
#include <ctime>
#include <functional>
#include <numeric>
#include <utility>

namespace palestra {

double thread_cpu_seconds() {
  timespec spent{};
#ifndef _WIN32  // nothing that is built for Windows is timed
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
#endif
  return static_cast<double>(spent.tv_sec) + static_cast<double>(spent.tv_nsec) / 1e9;
}

PhaseTimes& PhaseTimes::operator+=(const PhaseTimes& more) {
  std::ranges::transform(seconds, more.seconds, seconds.begin(), std::plus());
  return *this;
}

Stopwatch::Stopwatch(PhaseTimes* times) : times_(times) { skip(); }

void Stopwatch::lap(Phase phase) {
  if (times_ == nullptr) return;
  split(phase);
  const PhaseTimes splits = splits_;
  const double before = last_;
  skip();
  const double whole = std::accumulate(splits.seconds.begin(), splits.seconds.end(), 0.0);
  if (whole == 0) return;
  for (std::size_t i = 0; i < splits.seconds.size(); ++i)
    times_->seconds[i] += (last_ - before) * splits.seconds[i] / whole;
}

void Stopwatch::split(Phase phase) {
  if (times_ == nullptr) return;
  const auto before = std::exchange(last_split_, std::chrono::steady_clock::now());
  splits_[phase] += Seconds(last_split_ - before).count();
}

void Stopwatch::skip() {
  if (times_ == nullptr) return;
  last_ = thread_cpu_seconds();
  last_split_ = std::chrono::steady_clock::now();
  splits_ = {};
}

}  // namespace palestra
