#include "actors/discovery.hpp"

#include "net/resolver.hpp"

namespace palestra {

std::optional<net::Address> scrape_address(const transport::RemoteProcess& worker, const Enquirer& enquirer) {
  if (!worker.metrics) return std::nullopt;
  const auto& [host, port] = *worker.metrics;
  const std::string bound = without_brackets(host);
  if (bound == "0.0.0.0" || bound == "::") {
    const auto listens_at = [&](const std::string& address) { return bound == "::" || !is_ipv6(address); };
    if (!is_loopback(worker.address) && listens_at(worker.address)) return {{bracketed(worker.address), port}};
    if (!is_own(worker.address)) return std::nullopt;
    if (enquirer.shares_loopback) return {{"127.0.0.1", port}};
    if (listens_at(without_brackets(enquirer.learner_host))) return {{enquirer.learner_host, port}};
    return std::nullopt;
  }
  const bool reachable = is_loopback(bound) ? enquirer.shares_loopback && is_own(worker.address)
                                            : bound == worker.address || (is_own(worker.address) && is_own(bound));
  return reachable ? worker.metrics : std::nullopt;
}

}  // namespace palestra
