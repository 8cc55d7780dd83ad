#pragma once

#include <memory>
#include <stop_token>

#include "actors/status.hpp"
#include "net/address.hpp"

namespace palestra {

/// Serves a run's status to Prometheus at /metrics, and a learner's list of processes to scrape at /targets.
/// docs/metrics.md describes each series. Any thread may use it.
class Metrics {
 public:
  /// A worker process's, and a learner's. Each throws if the address cannot be listened on.
  explicit Metrics(const net::Address& address);
  Metrics(const net::Address& address, const std::string& run_name, const TrainConfig& config, int ranks);
  ~Metrics();

  void publish(const Status& status);
  /// Changes a part of the last status.
  void amend(const std::function<void(Status&)>& change);
  /// Waits until each Prometheus that has called lately has taken the last status: 20 s at most, and not at all if
  /// none has called.
  void await_scrape(const std::stop_token& stop);

  /// Numeric.
  const net::Address& address() const;
  std::string url() const;

 private:
  class Server;
  std::unique_ptr<Server> server_;
};

}  // namespace palestra
