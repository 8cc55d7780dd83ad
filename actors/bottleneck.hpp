// Whether the learner or the workers set a run's pace, and what to change. deploy/grafana/generate.py has the same
// thresholds.
#pragma once

#include "actors/status.hpp"

namespace palestra {

/// How busy a run was over some updates.
struct Load {
  double learner = 0;  ///< Shares of the time.
  double workers = 0;
  double cpus = 0;  ///< In use by the learner's process and its hosts.
  bool has_remote_workers = false;
};

struct Bottleneck {
  std::string_view side;
  std::string_view remedy;

  static Bottleneck of(const Load& load, const Capacity& capacity);
};

/// Measures the load between updates some seconds apart.
class BottleneckMeter {
 public:
  /// `cpu_seconds` gives the total that `Load::cpus` is the rate of.
  explicit BottleneckMeter(std::function<double()> cpu_seconds = own_cpu_seconds)
      : cpu_seconds_(std::move(cpu_seconds)) {}

  void take(const Status& status);
  /// Nothing at first, nor while playing and training take turns on one thread.
  const std::optional<Bottleneck>& verdict() const { return verdict_; }

 private:
  struct Reading {
    std::int64_t version = 0;
    Seconds elapsed{0};
    Seconds learner_busy{0};
    double workers_busy = 0;
    double cpu_seconds = 0;
  };

  static double own_cpu_seconds();

  std::function<double()> cpu_seconds_;
  std::optional<Reading> start_;
  Seconds counted_until_{0};
  Seconds workers_present_{0};  ///< Since `start_`, summed over them.
  std::optional<Bottleneck> verdict_;
};

}  // namespace palestra
