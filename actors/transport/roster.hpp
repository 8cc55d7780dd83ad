// The other processes of a run: what Prometheus is told to scrape, and the machines that the run records.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/machine.hpp"
#include "net/address.hpp"

namespace palestra::pb {
class Profile;
}

namespace palestra::transport {

struct RemoteProcess {
  Machine machine;
  std::optional<net::Address> metrics;  ///< Numeric: where it says that it serves them.
  std::string address;                  ///< Numeric: where its connection comes from.
  bool is_learner = false;
};

/// Never null. It is replaced whenever it changes, so equal pointers mean no news.
using Roster = std::shared_ptr<const std::vector<RemoteProcess>>;

const Roster& empty_roster();

/// What a process says of itself: its machine and its metrics. Reading cuts text short, and throws on anything else
/// that is out of range.
void write_profile(const RemoteProcess& process, pb::Profile& profile);
RemoteProcess read_profile(const pb::Profile& profile);

/// From one rank to the others.
std::string encode_roster(const std::vector<RemoteProcess>& processes);
std::vector<RemoteProcess> decode_roster(const std::string& bytes);

}  // namespace palestra::transport
