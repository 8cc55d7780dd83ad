#include "net/page_server.hpp"

#include <fcntl.h>
#include <list>
#include <thread>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "core/error.hpp"
#include "core/text.hpp"
#include "net/resolver.hpp"

namespace palestra::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

/// One more closes the oldest, so clients that say nothing can neither use up the descriptors nor keep others out.
constexpr std::size_t most_connections = 32;
constexpr std::chrono::milliseconds pause_after_failed_accept{100};

struct Connection {
  tcp::socket socket;
  boost::beast::flat_buffer buffer;
  http::request<http::empty_body> request;
  http::response<http::string_body> response;
};

Address address_of(const tcp::endpoint& endpoint) {
  return {bracketed(unmapped(endpoint.address().to_string())), endpoint.port()};
}

PageServer::Request request_on(const Connection& connection) {
  const std::string_view target = connection.request.target();
  const std::size_t mark = std::min(target.find('?'), target.size());
  PageServer::Request request{.path = std::string(target.substr(0, mark)),
                              .query = std::string(target.substr(std::min(mark + 1, target.size()))),
                              .client = unmapped(connection.socket.remote_endpoint().address().to_string())};
  for (const auto& header : connection.request) request.headers[lower_case(header.name_string())] = header.value();
  try {
    request.server = Address::parse(connection.request[http::field::host]);
  } catch (const UsageError&) {
    request.server = address_of(connection.socket.local_endpoint());
  }
  return request;
}

}  // namespace

class PageServer::Loop {
 public:
  Loop(const Address& wanted, Handler handler) : handler_(std::move(handler)) {
    const auto [found, error] = resolve(without_brackets(wanted.host));
    if (found.empty()) throw std::runtime_error(error);
    try {
      const tcp::endpoint endpoint(asio::ip::make_address(found.front()), wanted.port);
      acceptor_.open(endpoint.protocol());
      fcntl(acceptor_.native_handle(), F_SETFD, FD_CLOEXEC);
      acceptor_.set_option(tcp::acceptor::reuse_address(true));
      if (endpoint.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));  // [::] takes IPv4 too
      acceptor_.bind(endpoint);
      acceptor_.listen();
    } catch (const boost::system::system_error& failure) {
      throw std::runtime_error(failure.code().message());
    }
    address_ = address_of(acceptor_.local_endpoint());
    accept();
    thread_ = std::jthread([this](const std::stop_token& stop) {
      const std::stop_callback on_stop(stop, [this] { io_.stop(); });
      io_.run();
    });
  }

  const Address& address() const { return address_; }

 private:
  void accept() {
    acceptor_.async_accept([this](const ErrorCode& error, tcp::socket socket) {
      if (!error) admit(std::move(socket));
      pause_.expires_after(error ? pause_after_failed_accept : std::chrono::milliseconds(0));
      pause_.async_wait([this](const ErrorCode& /*cancelled*/) { accept(); });
    });
  }

  void admit(tcp::socket socket) {
    fcntl(socket.native_handle(), F_SETFD, FD_CLOEXEC);
    std::erase_if(connections_, [](const auto& one) { return one.expired(); });
    if (connections_.size() == most_connections) {
      ErrorCode ignored;
      std::ignore = connections_.front().lock()->socket.close(ignored);
      connections_.pop_front();
    }
    const auto connection = std::make_shared<Connection>(Connection{std::move(socket)});
    connections_.push_back(connection);
    http::async_read(connection->socket, connection->buffer, connection->request,
                     [this, connection](const ErrorCode& error, std::size_t /*bytes*/) {
                       if (!error) answer(connection);
                     });
  }

  void answer(const std::shared_ptr<Connection>& connection) const {
    auto& response = connection->response;
    const http::verb method = connection->request.method();
    Page page{"text/plain"};
    try {
      if (method != http::verb::get && method != http::verb::head) {
        response.result(http::status::method_not_allowed);
        response.set(http::field::allow, "GET, HEAD");
      } else if (auto found = handler_(request_on(*connection))) {
        page = std::move(*found);
      } else {
        response.result(http::status::not_found);
      }
    } catch (const std::exception& error) {
      response.result(http::status::internal_server_error);
      page.body = error.what();
    }
    response.keep_alive(false);
    response.set(http::field::content_type, page.type);
    response.body() = std::move(page.body);
    response.prepare_payload();
    if (method == http::verb::head) response.body().clear();
    http::async_write(connection->socket, response,
                      [connection, on_sent = std::move(page.on_sent)](const ErrorCode& error, std::size_t /*bytes*/) {
                        if (!error) on_sent();
                      });
  }

  Handler handler_;
  Address address_;
  asio::io_context io_;
  tcp::acceptor acceptor_{io_};
  asio::steady_timer pause_{io_};
  std::list<std::weak_ptr<Connection>> connections_;  ///< Oldest first. Their pending operations own them.
  std::jthread thread_;
};

PageServer::PageServer(const Address& address, Handler handler)
    : loop_(std::make_unique<Loop>(address, std::move(handler))) {}

PageServer::~PageServer() = default;

const Address& PageServer::address() const { return loop_->address(); }

}  // namespace palestra::net
