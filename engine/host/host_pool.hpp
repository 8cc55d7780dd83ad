#pragma once

#include <atomic>
#include <mutex>
#include <set>

#include "engine/host/host.hpp"

namespace palestra::host {

/// The hosts of one environment, with one set of keyword arguments. It keeps those that are idle, since starting one
/// takes far longer than a match. Any thread may use it.
class HostPool {
 public:
  /// Starts the first host, and waits for its description. Throws `UsageError`, with the fix, if it cannot be used.
  HostPool(OutsideName name, Json keywords);
  ~HostPool();

  const Json& description() const { return description_; }
  const Options& options() const { return options_; }
  /// With no input for the agent.
  const std::shared_ptr<const Layout>& layout() const { return layout_; }

  std::unique_ptr<Host> take(int slots);
  /// It must be idle.
  void give_back(std::unique_ptr<Host> host);

  /// Logs a failure. Its traceback is shown only once, and a cause that keeps coming ever more rarely.
  void report(const Failure& failure, int dropped_episodes);

  /// Hosts that sleep, as when they wait for another program, leave room for more of them on a CPU.
  int hosts_per_cpu() const { return hosts_per_cpu_; }
  void note_share_asleep(double share);

 private:
  OutsideName name_;
  Json keywords_;
  Options options_;
  Json description_;
  std::shared_ptr<const Layout> layout_;
  std::atomic<int> hosts_per_cpu_ = 1;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Host>> idle_;
  std::map<std::string, unsigned> failures_;  ///< By cause.
};

}  // namespace palestra::host
