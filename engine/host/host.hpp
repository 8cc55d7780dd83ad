#pragma once

#include <deque>

#include "engine/host/process.hpp"
#include "engine/host/shared_arrays.hpp"
#include "engine/host/sleep_share.hpp"

namespace palestra::host {

/// One host of an environment: its requests in flight, and its health. No call waits.
class Host {
 public:
  /// `agents` is the description that the process must give, unless it has given one already.
  Host(std::unique_ptr<Process> process, const Layout& layout, int slots, Options options,
       std::optional<Json> agents = std::nullopt);

  const SharedArrays& arrays() const { return arrays_; }
  Process& process() { return *process_; }
  /// Whether it is past starting up.
  bool has_started() const { return opening_replies_ == 0; }
  bool is_idle() const { return has_started() && makes_environments_.empty(); }
  /// Whether it is starting up, or making an environment.
  bool is_starting() const { return !has_started() || (!makes_environments_.empty() && makes_environments_.front()); }

  /// `resets` are pairs of a slot and a seed.
  void request(const std::vector<std::array<int, 2>>& resets, const std::vector<int>& steps);
  /// The reply to the oldest request, if it has come. Throws as `Process::receive` does.
  std::optional<Json> receive();
  /// Throws `Failure` if it has hung or leaked. `elapsed` is the time since the last call.
  void check_health(Seconds elapsed);
  /// To be called at even intervals. Gives the share of its steps' time that it sleeps, once that is known.
  std::optional<double> sample_sleep();

 private:
  std::unique_ptr<Process> process_;
  SharedArrays arrays_;
  Options options_;
  std::optional<Json> agents_;
  int opening_replies_;
  std::deque<bool> makes_environments_;  ///< By request in flight.
  int slots_used_ = 0;
  std::uint64_t progress_ = 0;
  Seconds stalled_{0};
  SleepShare sleep_;
  double settled_megabytes_ = 0;  ///< After it last made an environment.
};

}  // namespace palestra::host
