#include "actors/wire/address.hpp"

#include <arpa/inet.h>
#include <charconv>
#include <filesystem>

#include "config/error.hpp"
#include "config/text.hpp"

namespace palestra::wire {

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
  if (address.host.empty() || address.host == "localhost") address.host = "127.0.0.1";
  if (address.host == "*") address.host = "0.0.0.0";
  return address;
}

bool Address::loopback() const {
  in_addr number{};
  return host == "[::1]" ||
         (inet_pton(AF_INET, host.c_str(), &number) == 1 && ntohl(number.s_addr) >> 24 == IN_LOOPBACKNET);
}

std::string Address::text() const { return concat(host, ':', port); }

Endpoint Endpoint::parse(std::string_view text) {
  constexpr std::string_view ipc = "ipc://";
  constexpr std::string_view tcp = "tcp://";
  if (text.starts_with(ipc)) {
    // Binding deletes whatever is at the path.
    if (std::filesystem::is_regular_file(text.substr(ipc.size())))
      throw UsageError(quote(text) + " names an ordinary file");
    return {std::string(text), true};
  }
  const Address address = Address::parse(text.starts_with(tcp) ? text.substr(tcp.size()) : text);
  return {concat(tcp, address.text()), address.loopback()};
}

}  // namespace palestra::wire
