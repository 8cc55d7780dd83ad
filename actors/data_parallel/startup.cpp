#include "actors/data_parallel/startup.hpp"

#include "actors/transport/worker_balancer.hpp"
#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/log.hpp"

namespace palestra {
namespace {

constexpr std::string_view tcp = "tcp://";

std::string as_host(const std::string& address) {
  return address.find(':') == std::string::npos ? address : concat('[', address, ']');
}

/// `own_host` is empty on rank 0's machine.
std::string endpoint_of_rank(const net::Endpoint& given, int rank, const std::string& own_host) {
  if (rank == 0) return given.text;
  if (!given.text.starts_with(tcp)) return concat(given.text, '.', rank);
  net::Address address = net::Address::parse(given.text.substr(tcp.size()));
  if (address.port + rank > UINT16_MAX) throw UsageError(concat("--listen leaves no port for rank ", rank));
  if (address.port > 0) address.port += rank;
  const bool every_address = address.host == "0.0.0.0" || address.host == "[::]";
  if (!own_host.empty() && !given.local && !every_address) address.host = own_host;
  return concat(tcp, address.text());
}

/// Only rank 0 loads the policy of `start_from`, which decides the layers.
config::Settings with_layers_of(config::Settings own, const config::Settings& first) {
  const auto is_of_a_layer = [](const auto& setting) {
    return setting.first.starts_with("network.") || setting.first == "ppo.sequence";
  };
  std::erase_if(own, is_of_a_layer);
  std::ranges::copy_if(first, std::inserter(own, own.end()), is_of_a_layer);
  return own;
}

}  // namespace

TrainConfig agree_on(TrainConfig config, const Catalogue& catalogue, Collective& ranks) {
  const std::string stored = ranks.broadcast(config.resumed ? to_toml(config.settings) : "", 0);
  if (!stored.empty() && !config.resumed) {
    const bool on_gpu = config.ppo.backend == Backend::cuda;
    config = TrainConfig::read(config::parse_toml(stored, "rank 0's options"), catalogue, Needs::none);
    if (on_gpu != (config.ppo.backend == Backend::cuda)) throw UsageError("give every rank the run's 'device'");
  }
  const std::string started = ranks.broadcast(config.start_from ? to_toml(config.settings) : "", 0);
  if (!started.empty() && !config.start_from) {
    config = TrainConfig::read(with_layers_of(config.settings, config::parse_toml(started, "rank 0's options")),
                               catalogue, Needs::none);
  }
  const std::string own = concat(config.play.ruleset->fingerprint(), '\n', to_toml(config.settings));
  const std::string first = ranks.broadcast(own, 0);
  if (first == own) return config;
  const std::size_t parting = std::ranges::mismatch(own, first).in1 - own.begin();
  const std::size_t start = parting == 0 ? 0 : own.rfind('\n', parting - 1) + 1;
  const auto line_in = [&](const std::string& text) {
    return quote(text.substr(start, text.find('\n', start) - start));
  };
  throw UsageError(concat("the ranks need one build and configuration: this one has ", line_in(own), ", and rank 0 ",
                          line_in(first)));
}

std::vector<std::string> listen_for_workers(net::RouterSocket& socket, const Launch& launch, Collective& ranks) {
  const std::string own_address = launch.place ? launch.place->own_address : "";
  const std::string own_host = ranks.broadcast(own_address, 0) == own_address ? "" : as_host(own_address);
  std::string endpoint;
  if (launch.listen) {
    endpoint = socket.listen(endpoint_of_rank(*launch.listen, ranks.rank(), own_host), launch.keys);
    log_info(ranks.rank() == 0 ? "workers can join at " + endpoint : "taking its share of the workers at " + endpoint);
    launch.on_listening(endpoint);
    // On another machine's loopback it is out of the reach of rank 0's workers.
    if (!launch.shares_workers || (launch.listen->local && !own_host.empty())) {
      endpoint.clear();
    } else if (endpoint.starts_with(tcp)) {
      endpoint = concat(tcp, own_host.empty() ? transport::same_host : own_host, endpoint.substr(endpoint.rfind(':')));
    }
  }
  std::vector<std::string> endpoints(ranks.size());
  for (int rank = 0; rank < ranks.size(); ++rank) endpoints[rank] = ranks.broadcast(endpoint, rank);
  return endpoints;
}

}  // namespace palestra
