#pragma once

#include <memory>

#include "actors/status.hpp"
#include "actors/wire/address.hpp"

namespace palestra {

/// Serves a run's status to Prometheus at /metrics. docs/metrics.md describes each series.
class Metrics {
 public:
  /// Throws if the address cannot be listened on.
  Metrics(const wire::Address& address, const TrainConfig& config);
  ~Metrics();

  void publish(const Status& status);
  std::string url() const;

 private:
  struct Server;
  std::unique_ptr<Server> server_;
};

}  // namespace palestra
