// Host names and numeric addresses, for the ranks' link and the workers' alike. IPv6 addresses have no brackets here.
#pragma once

#include <string>
#include <vector>

namespace palestra {

struct Resolution {
  /// Numeric. The loopback's come last, and IPv4 before IPv6: machines order the two families differently, and both
  /// ends of a link must choose the same.
  std::vector<std::string> addresses;
  std::string error;  ///< Why there are none.
};

Resolution resolve(const std::string& host);

bool is_ipv6(const std::string& address);
bool is_loopback(const std::string& address);
/// Whether the internet at large could route to it.
bool is_public(const std::string& address);
/// As it is written before a port.
std::string bracketed(const std::string& address);
std::string without_brackets(const std::string& host);
/// In its usual spelling, and as IPv4 if it is that within IPv6. Empty if the text is no numeric address.
std::string unmapped(const std::string& address);
/// Whether it is one of this machine's, the loopback included.
bool is_own(const std::string& address);

/// The address of this machine by which it reaches that one.
std::string address_toward(const std::string& address, int port);
/// A socket that listens at that address alone.
int listen_at(const std::string& address, int port);
/// The network interface of this machine that has the address, such as eth0. Empty if none has.
std::string interface_with(const std::string& address);

}  // namespace palestra
