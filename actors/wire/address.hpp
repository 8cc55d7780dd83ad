#pragma once

#include <string>
#include <string_view>

namespace palestra::wire {

/// HOST:PORT. With no host it is the loopback, and port 0 lets the system choose.
struct Address {
  std::string host;
  int port = 0;

  /// Throws `UsageError`.
  static Address parse(std::string_view text);

  bool loopback() const;
  std::string text() const;
};

/// A ZeroMQ endpoint from what a user typed: tcp://HOST:PORT, HOST:PORT or ipc://PATH.
struct Endpoint {
  std::string text;
  bool local = true;  ///< Only this machine can reach it.

  /// Throws `UsageError`.
  static Endpoint parse(std::string_view text);
};

}  // namespace palestra::wire
