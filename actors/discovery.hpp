// Where Prometheus is to scrape a run's workers.
#pragma once

#include "actors/transport/roster.hpp"

namespace palestra {

/// A Prometheus that asks the learner for its targets.
struct Enquirer {
  std::string learner_host;  ///< By which it reaches the learner's machine.
  bool shares_loopback = false;
};

/// Nothing if the worker serves no metrics, or serves them out of the enquirer's reach. A worker is listed only on the
/// machine that it connects from, so that it cannot aim Prometheus at another.
std::optional<net::Address> scrape_address(const transport::RemoteProcess& worker, const Enquirer& enquirer);

}  // namespace palestra
