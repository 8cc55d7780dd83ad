#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "net/address.hpp"

namespace palestra::net {

/// Answers HTTP GETs from a monitoring system, on a thread of its own, one request to a connection.
class PageServer {
 public:
  struct Request {
    std::string path;
    std::string query;                           ///< After the question mark.
    std::map<std::string, std::string> headers;  ///< By name, in lower case.
    std::string client;                          ///< Numeric.
    Address server;                              ///< As the client knows it.
  };
  struct Page {
    std::string type;
    std::string body;
    std::function<void()> on_sent = [] {};
  };
  /// Gives nothing for a page that does not exist.
  using Handler = std::function<std::optional<Page>(const Request&)>;

  /// Throws `std::runtime_error`, with the cause alone, if it cannot listen there.
  PageServer(const Address& address, Handler handler);
  ~PageServer();

  /// Numeric, and with the port that was chosen.
  const Address& address() const;

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace palestra::net
