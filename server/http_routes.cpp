// Decodes HTTP into the requests of requests.hpp. openapi.json describes the routes.
#include "core/text.hpp"
#include "embedded/openapi.hpp"
#include "server/http.hpp"
#include "server/platform.hpp"
#include "server/requests.hpp"
#include "server/web_files.hpp"

namespace palestra::server {
namespace {

using Http = const HttpRequest&;

struct HttpRoute {
  template <class Decode>
  HttpRoute(const char* verb, std::string pattern, Decode decoder)
      : method(verb),
        path(std::move(pattern)),
        route(std::invoke_result_t<Decode, Http>::route),
        decode(std::move(decoder)) {}

  std::string method;
  std::string path;  ///< A '*' stands for an id.
  Route route;
  std::function<Request(Http)> decode;
};

/// If the path fits the pattern: what its '*' stands for, percent-decoded.
std::optional<std::string> match(std::string_view pattern, std::string_view path) {
  const auto star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == path ? std::optional<std::string>("") : std::nullopt;
  if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
  std::string id(path.substr(star, path.find('/', star) - star));
  if (path.substr(star + id.size()) != pattern.substr(star + 1)) return std::nullopt;
  return percent_decoded(std::move(id));
}

std::optional<std::int64_t> read_since(const std::string& query) {
  if (query.empty()) return std::nullopt;
  constexpr std::string_view key = "?since=";
  try {
    return as_integer(query.starts_with(key) ? parse_json(query.substr(key.size())) : Json(), "since", 0, INT64_MAX);
  } catch (const std::runtime_error&) {
    throw RequestError(400, "the only query is ?since=N, not " + quote(query));
  }
}

Json read_body(Http http, std::initializer_list<std::string_view> keys) {
  Json body = validating([&] { return parse_json(http.body); }, 400);
  validating([&] { check_keys(body, "the request", keys); }, 400);
  return body;
}

Act read_act(Http http) {
  Json body = read_body(http, {"game", "player", "level", "seed", "game_id", "view", "state", "style", "adaptation"});
  member(body, "view");  // throws if it is missing
  std::string game = as_text(member(body, "game"), "game");
  return {ActRequest::read(std::move(body)), std::move(game)};
}

JoinTable read_join(Http http) {
  const Json body = read_body(http, {"invitation", "person"});
  return {{as_text(member(body, "invitation"), "invitation"), optional_text(body, "person").value_or(""),
           http.idempotency_key},
          http.id};
}

Replay read_replay(Http http) {
  const Json body = read_body(http, {"record", "seat", "since"});
  return {member(body, "record"), optional_count(body, "seat"), optional_count(body, "since")};
}

PlayMove read_move(Http http) {
  const Json body = read_body(http, {"move", "since"});
  return {{http.id, http.seat_token},
          {as_text(member(body, "move"), "move"), optional_count(body, "since"), http.idempotency_key}};
}

std::vector<HttpRoute> all_routes(const Options& options) {
  std::vector<HttpRoute> routes = {
      {"POST", "/v1/act", read_act},
      {"POST", "/v1/replay", read_replay},
      {"GET", "/v1/games", [](Http) { return ListGames{}; }},
      {"POST", "/v1/tables",
       [](Http http) { return read_open_table(read_body(http, {"game", "rules", "seed", "seats", "hints"})); }},
      {"GET", "/v1/tables/*", [](Http http) { return ViewTable{{http.id, http.seat_token}, read_since(http.query)}; }},
      {"POST", "/v1/tables/*/moves", read_move},
      {"GET", "/v1/tables/*/record", [](Http http) { return GetRecord{{http.id, http.seat_token}}; }},
      {"GET", "/v1/tables/*/hint", [](Http http) { return GetHint{{http.id, http.seat_token}}; }},
      {"GET", "/v1/tables/*/review", [](Http http) { return GetReview{{http.id, http.seat_token}}; }},
      {"POST", "/v1/tables/*/join", read_join},
      {"POST", "/v1/tables/*/rematch", [](Http http) { return AskRematch{{http.id, http.seat_token}}; }},
      {"DELETE", "/v1/tables/*", [](Http http) { return CloseTable{{http.id, http.seat_token}}; }},
      {"GET", "/healthz", [](Http) { return GetHealth{}; }},
      {"GET", "/metrics", [](Http) { return GetMetrics{}; }},
      {"GET", "/openapi.json", [](Http) { return GetPage{{.body = std::string(embedded::openapi)}}; }}};
  if (options.dev) routes.emplace_back("GET", "/api/dev/games/*", [](Http http) { return GetExplanations{http.id}; });
  const std::map<std::string_view, std::string> types = {{".html", "text/html"},
                                                         {".css", "text/css"},
                                                         {".js", "text/javascript"},
                                                         {".svg", "image/svg+xml"},
                                                         {".json", "application/json"}};
  for (const auto& [name, text] : web_files()) {
    const GetPage page{{200, std::string(text), types.at(name.substr(name.rfind('.'))) + "; charset=utf-8"}};
    routes.emplace_back("GET", name == "index.html" ? "/" : concat("/web/", name),
                        [page](Http) { return GetPage(page); });
  }
  return routes;
}

Call decode(const std::vector<HttpRoute>& routes, HttpRequest http) {
  std::vector<std::string> methods;
  for (const HttpRoute& route : routes) {
    const auto id = match(route.path, http.path);
    if (id && route.method == http.method) {
      http.id = *id;
      return {route.route, [&route, http = std::move(http)] { return route.decode(http); }, *id};
    }
    if (id) methods.push_back(route.method);
    if (id && route.method == "GET") methods.emplace_back("HEAD");
  }
  const std::string path = quote(http.path);
  Response error =
      methods.empty()
          ? error_response(404, concat("there is nothing at ", path, "; /openapi.json lists the calls"))
          : error_response(405, concat(path, " takes ", join(methods, " or "), ", not ", quote(http.method)));
  error.allow = join(methods);
  const bool guarded = http.path.starts_with("/v1/") || http.path.starts_with("/api/");
  return {{"unknown", Queue::none, guarded ? Access::token : Access::open}, [error] { return GetPage{error}; }};
}

}  // namespace

HttpHandler http_decoder(const Options& options, CallHandler handler) {
  return [routes = all_routes(options), handler = std::move(handler)](HttpRequest http, const Caller& caller,
                                                                      Responder respond) {
    handler(decode(routes, std::move(http)), caller, std::move(respond));
  };
}

}  // namespace palestra::server
