#include "actors/bottleneck.hpp"

#include "actors/host_usage.hpp"

namespace palestra {
namespace {

constexpr double busy = 0.7;
/// Of the two sides' shares added up. Below it, both wait for messages.
constexpr double busy_between_them = 0.8;
constexpr double full_machine = 0.8;
/// The first verdict comes soon, and later ones are steadier.
constexpr Seconds first_window{2};
constexpr Seconds window{8};
constexpr int fewest_updates = 3;

constexpr std::string_view more_cpus = "the CPUs are full, so use more, or remote workers";

}  // namespace

Bottleneck Bottleneck::of(const Load& load, const Capacity& capacity) {
  const bool full = load.cpus > full_machine * capacity.cpus;
  const bool contended = full && capacity.local_workers > 0;
  if (load.learner > busy && load.learner >= load.workers) {
    if (capacity.on_gpu) return {"learner", "raise ppo.minibatch, or add ranks"};
    if (!full && capacity.learner_threads < std::min(capacity.cpus, Capacity::most_useful_threads))
      return {"learner", "raise ppo.threads"};
    return {"learner", contended ? more_cpus : "raise ppo.minibatch, or add ranks or a GPU"};
  }
  if (load.workers > busy) {
    if (load.has_remote_workers || capacity.local_workers == 0) return {"workers", "add remote workers"};
    if (full) return {"workers", more_cpus};
    return {"workers", capacity.local_workers < capacity.cpus ? "raise --workers" : "add remote workers"};
  }
  if (load.has_remote_workers && load.learner + load.workers <= busy_between_them)
    return {"network", "raise ppo.update, or use nearer workers"};
  return {"neither side", contended ? more_cpus : "they wait for each other, so raise ppo.update"};
}

double BottleneckMeter::own_cpu_seconds() { return cpu_seconds() + HostUsage::measure().cpu_seconds; }

void BottleneckMeter::take(const Status& status) {
  const Report& report = status.report;
  if (!status.capacity || report.elapsed == counted_until_) return;
  workers_present_ += status.traffic.workers * (report.elapsed - std::exchange(counted_until_, report.elapsed));
  if (start_ && (report.elapsed - start_->elapsed < (verdict_ ? window : first_window) ||
                 report.version - start_->version < fewest_updates)) {
    return;
  }
  const Reading now{report.version, report.elapsed, report.busy, status.traffic.played_seconds, cpu_seconds_()};
  if (start_ && workers_present_ > Seconds(0)) {
    const Seconds span = now.elapsed - start_->elapsed;
    verdict_ = Bottleneck::of({.learner = (now.learner_busy - start_->learner_busy) / span,
                               .workers = (now.workers_busy - start_->workers_busy) / workers_present_.count(),
                               .cpus = (now.cpu_seconds - start_->cpu_seconds) / span.count(),
                               .has_remote_workers = status.traffic.processes > 0},
                              *status.capacity);
  }
  start_ = now;
  workers_present_ = {};
}

}  // namespace palestra
