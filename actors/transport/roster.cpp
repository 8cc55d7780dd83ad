#include "actors/transport/roster.hpp"

#include <algorithm>

#include <messages.pb.h>

#include "core/error.hpp"
#include "net/resolver.hpp"

namespace palestra::transport {
namespace {

constexpr std::size_t longest_text = 128;
constexpr std::uint32_t most_cpus = 1 << 20;
constexpr double most_megabytes = 1e12;

std::string plain(const std::string& text) {
  std::string shown = text.substr(0, longest_text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter > '~'; }, '?');
  return shown;
}

}  // namespace

const Roster& empty_roster() {
  static const Roster nobody = std::make_shared<const std::vector<RemoteProcess>>();
  return nobody;
}

void write_profile(const RemoteProcess& process, pb::Profile& profile) {
  profile.set_host(process.machine.host);
  profile.set_system(process.machine.system);
  profile.set_processor(process.machine.processor);
  profile.set_cpus(process.machine.cpus);
  profile.set_megabytes(process.machine.megabytes);
  if (!process.metrics) return;
  profile.set_metrics_host(without_brackets(process.metrics->host));
  profile.set_metrics_port(process.metrics->port);
}

RemoteProcess read_profile(const pb::Profile& profile) {
  expect(profile.cpus() <= most_cpus && profile.megabytes() >= 0 && profile.megabytes() <= most_megabytes,
         "a greeting describes an impossible machine");
  RemoteProcess process{{plain(profile.host()), plain(profile.system()), plain(profile.processor()),
                         static_cast<int>(profile.cpus()), profile.megabytes()}};
  if (profile.metrics_port() == 0) return process;
  const std::string host = unmapped(profile.metrics_host());
  expect(!host.empty() && profile.metrics_port() <= UINT16_MAX, "a greeting has an invalid address for its metrics");
  process.metrics = {bracketed(host), static_cast<int>(profile.metrics_port())};
  return process;
}

std::string encode_roster(const std::vector<RemoteProcess>& processes) {
  pb::Roster roster;
  for (const RemoteProcess& process : processes) {
    pb::Roster::Process& entry = *roster.add_processes();
    write_profile(process, *entry.mutable_profile());
    entry.set_address(process.address);
    entry.set_is_learner(process.is_learner);
  }
  return roster.SerializeAsString();
}

std::vector<RemoteProcess> decode_roster(const std::string& bytes) {
  pb::Roster roster;
  expect(roster.ParseFromString(bytes), "a rank sent a message that this build cannot read");
  std::vector<RemoteProcess> processes;
  for (const pb::Roster::Process& entry : roster.processes()) {
    RemoteProcess& process = processes.emplace_back(read_profile(entry.profile()));
    process.address = entry.address();
    process.is_learner = entry.is_learner();
  }
  return processes;
}

}  // namespace palestra::transport
