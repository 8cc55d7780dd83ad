// The server's answers and errors, for HTTP and ZeroMQ alike. Both use HTTP's status codes.
#pragma once

#include <functional>
#include <system_error>

#include <nlohmann/json.hpp>

#include "config/reader.hpp"
#include "engine/json.hpp"

namespace palestra::server {

struct Response {
  int status = 200;
  std::string body;
  std::string type = "application/json";
  std::string allow;  ///< With a 405: the methods that the path takes.
  std::string fault;  ///< With a 500: the cause. It is only for the log, since it may tell a path or a match's seed.
};

/// Any thread may call it, once.
using Responder = std::function<void(Response)>;

/// Why a request is refused. Any other exception is the server's own fault.
class RequestError : public std::runtime_error {
 public:
  /// The code is stable, for a client to find its own words by, and the parameters fill those in.
  RequestError(int http_status, std::string_view stable_code, const std::string& cause, Json parameters = nullptr)
      : std::runtime_error(cause), status(http_status), code(stable_code), params(std::move(parameters)) {}
  /// With the code that goes with the status.
  RequestError(int http_status, const std::string& cause) : RequestError(http_status, {}, cause) {}

  int status;
  std::string code;
  Json params;
};

/// The refusal for a caller's mistake. An error that knows which input is at fault has a code of its own.
RequestError refusal_of(const std::runtime_error& error, int status, std::string_view code);
/// Its `least` and `most`.
Json write_range(config::Range range);

/// Runs code that only reads what the caller sent. Its errors are therefore the caller's mistakes.
decltype(auto) validating(const auto& read, int status = 422, std::string_view code = {}) {
  try {
    return read();
  } catch (const RequestError&) {
    throw;
  } catch (const std::system_error&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw refusal_of(error, status, code);
  }
}

Response json_response(const Json& json, int status = 200);
Response error_response(int status, const std::string& cause);
/// For a `catch` block: the answer to whatever has been thrown.
Response current_failure();

}  // namespace palestra::server
