#include "server/response.hpp"

#include <cmath>

#include "config/out_of_range.hpp"
#include "policies/bad_input.hpp"

namespace palestra::server {
namespace {

std::string_view code_of(int status) {
  switch (status) {
    case 400: return "bad_request";
    case 401: return "needs_token";
    case 403: return "forbidden";
    case 404: return "not_found";
    case 405: return "wrong_method";
    case 409: return "conflict";
    case 413:
    case 431: return "too_large";
    case 429: return "too_many_calls";
    case 500: return "server_error";
    case 503: return "busy";
    default: return "invalid";
  }
}

std::string_view code_of(Input input) {
  switch (input) {
    case Input::level: return "bad_level";
    case Input::style: return "bad_style";
    case Input::unfamiliar_rules: return "unfamiliar_rules";
    case Input::view: return "bad_view";
    case Input::state: return "bad_state";
    default: return "bad_adaptation";
  }
}

Response response_to(const RequestError& error) {
  Json body = {{"error", error.what()}, {"code", error.code.empty() ? code_of(error.status) : error.code}};
  if (!error.params.is_null()) body["params"] = error.params;
  return json_response(body, error.status);
}

}  // namespace

Json write_range(config::Range range) {
  const auto plain = [](double end) {
    return std::trunc(end) == end && std::abs(end) < 0x1p53 ? Json(static_cast<std::int64_t>(end)) : Json(end);
  };
  return {{"least", plain(range.least)}, {"most", plain(range.most)}};
}

RequestError refusal_of(const std::runtime_error& error, int status, std::string_view code) {
  if (const auto* bad = dynamic_cast<const BadInput*>(&error))
    return {status, code_of(bad->input), error.what(), bad->player.empty() ? Json() : Json{{"player", bad->player}}};
  const auto* number = dynamic_cast<const config::OutOfRange*>(&error);
  if (number == nullptr) return {status, code, error.what()};
  Json params = write_range(number->range);
  params["key"] = number->key;
  return {status, "out_of_range", error.what(), std::move(params)};
}

Response json_response(const Json& json, int status) { return {status, to_line(json) + '\n'}; }

Response error_response(int status, const std::string& cause) { return response_to(RequestError(status, cause)); }

Response current_failure() {
  try {
    throw;
  } catch (const RequestError& error) {
    return response_to(error);
  } catch (const std::exception& error) {
    Response response = error_response(500, "the server failed, and its log has the cause");
    response.fault = error.what();
    return response;
  }
}

}  // namespace palestra::server
