#include "net/address.hpp"

#include <charconv>
#include <filesystem>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <net/if.h>

#include "core/error.hpp"
#include "net/resolver.hpp"

namespace palestra::net {
namespace {

constexpr std::string_view ipc = "ipc://";
constexpr std::string_view tcp = "tcp://";

bool kernel_has_ipv6() {
  const int probe = socket(AF_INET6, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (probe < 0) return errno != EAFNOSUPPORT;
  close(probe);
  return true;
}

bool has_listener(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const bool answered = connect(probe, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 || errno == EAGAIN;
  close(probe);
  return answered;
}

/// ZeroMQ deletes whatever is at the path before it binds. Only a socket that a dead process left may go.
void check_replaceable(const std::string& path) {
  const std::filesystem::file_status status = std::filesystem::symlink_status(path);
  if (!exists(status)) return;
  if (!is_socket(status)) throw UsageError(concat("cannot listen on ", ipc, path, ": it exists, and is not a socket"));
  if (has_listener(path)) throw std::runtime_error(concat("cannot listen on ", ipc, path, ": another process does"));
}

}  // namespace

Address Address::parse(std::string_view text) {
  const auto colon = text.rfind(':');
  const std::string_view digits = text.substr(colon + 1);
  Address address{.host = lower_case(text.substr(0, colon)), .port = -1};
  const bool whole = std::from_chars(digits.begin(), digits.end(), address.port).ptr == digits.end();
  const bool plain_host =
      address.host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_*[:]") == std::string::npos;
  if (colon == std::string_view::npos || !whole || !plain_host || address.port < 0 || address.port > UINT16_MAX) {
    throw UsageError(quote(text) + " is not HOST:PORT, such as 127.0.0.1:7700");
  }
  const std::string bare = without_brackets(address.host);
  const bool ipv6_in_brackets = bare != address.host && is_ipv6(bare);
  if (address.host.find_first_of("[:]") != std::string::npos && !ipv6_in_brackets) {
    throw UsageError(quote(text) + " is not HOST:PORT. An IPv6 address, and no other, goes in brackets: [::1]:7700");
  }
  if (address.host.empty() || address.host == "localhost") address.host = "127.0.0.1";
  if (address.host == "*" || (address.host == "[::]" && !kernel_has_ipv6())) address.host = "0.0.0.0";
  return address;
}

bool Address::loopback() const { return is_loopback(without_brackets(host)); }

std::string Address::text() const { return concat(host, ':', port); }

Endpoint Endpoint::parse(std::string_view text) {
  if (text.starts_with(ipc)) {
    if (std::filesystem::is_regular_file(text.substr(ipc.size())))
      throw UsageError(quote(text) + " names an ordinary file");
    return {std::string(text), true};
  }
  const Address address = Address::parse(text.starts_with(tcp) ? text.substr(tcp.size()) : text);
  return {concat(tcp, address.text()), address.loopback()};
}

std::string bindable(const std::string& endpoint) {
  if (endpoint.starts_with(ipc)) check_replaceable(endpoint.substr(ipc.size()));
  if (!endpoint.starts_with(tcp)) return endpoint;
  Address address = Address::parse(endpoint.substr(tcp.size()));
  if (if_nametoindex(address.host.c_str()) != 0) return endpoint;
  const auto [addresses, error] = resolve(without_brackets(address.host));
  if (addresses.empty()) throw std::runtime_error(concat("cannot listen on ", endpoint, ": ", error));
  address.host = bracketed(addresses.front());
  return concat(tcp, address.text());
}

bool needs_ipv6(const std::string& endpoint) {
  if (!endpoint.starts_with(tcp)) return false;
  const auto addresses = resolve(without_brackets(Address::parse(endpoint.substr(tcp.size())).host)).addresses;
  return !addresses.empty() && is_ipv6(addresses.front());
}

}  // namespace palestra::net
