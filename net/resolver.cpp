#include "net/resolver.hpp"

#include <algorithm>
#include <ifaddrs.h>

#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/udp.hpp>

namespace palestra {
namespace {

namespace ip = boost::asio::ip;

std::optional<ip::address> parsed(const std::string& text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  return error ? std::nullopt : std::optional(address);
}

}  // namespace

Resolution resolve(const std::string& host) {
  boost::asio::io_context io;
  boost::system::error_code error;
  Resolution found;
  // The default flags would hide the addresses of a family that this machine has only on its loopback.
  for (const auto& one : ip::tcp::resolver(io).resolve(host, "", ip::resolver_base::numeric_service, error)) {
    found.addresses.push_back(one.endpoint().address().to_string());
  }
  found.error = error.message();
  std::ranges::stable_sort(found.addresses, {},
                           [](const auto& one) { return std::pair(is_loopback(one), is_ipv6(one)); });
  return found;
}

bool is_ipv6(const std::string& address) { return parsed(address) && parsed(address)->is_v6(); }
bool is_loopback(const std::string& address) { return parsed(address) && parsed(address)->is_loopback(); }
std::string bracketed(const std::string& address) { return is_ipv6(address) ? '[' + address + ']' : address; }

std::string without_brackets(const std::string& host) {
  return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

std::string unmapped(const std::string& address) {
  const auto found = parsed(address);
  if (!found) return "";
  const bool mapped = found->is_v6() && found->to_v6().is_v4_mapped();
  return mapped ? ip::make_address_v4(ip::v4_mapped, found->to_v6()).to_string() : found->to_string();
}

bool is_own(const std::string& address) {
  return is_loopback(address) || (!address.empty() && !interface_with(address).empty());
}

bool is_public(const std::string& address) {
  const ip::address own = ip::make_address(address);
  if (own.is_v6())
    return !own.is_loopback() && !own.to_v6().is_link_local() && (own.to_v6().to_bytes()[0] & 0xFE) != 0xFC;
  // Loopback; the three private blocks; carriers' shared one, which clusters use too; and link-local.
  const auto unrouted = {"127.0.0.0/8",    "10.0.0.0/8",    "172.16.0.0/12",
                         "192.168.0.0/16", "100.64.0.0/10", "169.254.0.0/16"};
  const ip::network_v4 host(own.to_v4(), 32);
  return std::ranges::none_of(unrouted,
                              [&](const char* block) { return host.is_subnet_of(ip::make_network_v4(block)); });
}

std::string address_toward(const std::string& address, int port) try {
  boost::asio::io_context io;
  ip::udp::socket probe(io);
  probe.connect(ip::udp::endpoint(ip::make_address(address), port));  // picks the route, and sends nothing
  return probe.local_endpoint().address().to_string();
} catch (const boost::system::system_error& error) {
  throw std::system_error(error.code(), "there is no route to " + address);
}

int listen_at(const std::string& address, int port) try {
  boost::asio::io_context io;
  return ip::tcp::acceptor(io, ip::tcp::endpoint(ip::make_address(address), port)).release();
} catch (const boost::system::system_error& error) {
  throw std::system_error(error.code(), "cannot listen at " + bracketed(address) + ':' + std::to_string(port));
}

std::string interface_with(const std::string& address) {
  ifaddrs* all = nullptr;
  if (getifaddrs(&all) != 0) return "";
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(all, freeifaddrs);
  for (const ifaddrs* one = all; one != nullptr; one = one->ifa_next) {
    std::array<char, NI_MAXHOST> text{};
    if (one->ifa_addr == nullptr) continue;
    getnameinfo(one->ifa_addr, sizeof(sockaddr_in6), text.data(), text.size(), nullptr, 0, NI_NUMERICHOST);
    if (text.data() == address) return one->ifa_name;
  }
  return "";
}

}  // namespace palestra
