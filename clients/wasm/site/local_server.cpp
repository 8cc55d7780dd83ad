// The server's routes on one thread, with no socket. local_server.js calls the functions at the end.
#include "core/text.hpp"
#include "policies/bots/builtin.hpp"
#include "server/http.hpp"
#include "server/router.hpp"

namespace palestra::server {
namespace {

void at_once(const Job& job) { job(); }

class LocalServer {
 public:
  Response answer(HttpRequest request) {
    Response response;
    handle_(std::move(request), Caller(), [&](Response given) { response = std::move(given); });
    return response;
  }

  /// The full name of the game or variant that a request for a table is for. Empty if `answer` will refuse it.
  std::string game_of(std::string_view body) try {
    const Json request = parse_json(body);
    const GameEntry& game = catalogue_.game(as_text(member(request, "game"), "game"));
    return game.under(*context_.rulesets.find(game, request.value("rules", Json()))).full_name();
  } catch (const std::runtime_error&) {
    return {};
  }

  void add_champion(std::string_view full_name, std::string_view bytes) {
    const auto policy = std::make_shared<const Policy>(Policy::parse(bytes));
    context_.players.put(catalogue_.game_or_variant(full_name), "champion", {.policy = policy});
  }

 private:
  Options options_;
  Catalogue catalogue_ = builtin_catalogue();
  ServerContext context_{options_, catalogue_};
  SessionManager sessions_{context_};
  Router router_{context_, sessions_, at_once, [] { return JobQueue(at_once); }};
  HttpHandler handle_ = http_decoder(options_, std::bind_front(&Router::handle, &router_));
};

/// `work` gives a `Response`. The result is its status, a space and its body, and lasts until the next call.
const char* respond(const auto& work) {
  static std::string text;
  Response response;
  try {
    response = work();
  } catch (const std::exception& error) {
    response = error_response(500, error.what());
  }
  text = concat(response.status, ' ', response.body);
  return text.c_str();
}

LocalServer& local_server() {
  static LocalServer server;
  return server;
}

}  // namespace
}  // namespace palestra::server

using namespace palestra::server;

extern "C" {

const char* palestra_site_answer(const char* method, const char* path, const char* query, const char* body,
                                 const char* seat_token, const char* idempotency_key) {
  return respond([&] { return local_server().answer({method, path, query, body, seat_token, idempotency_key}); });
}

const char* palestra_site_game_of(const char* body) {
  return respond([&] { return Response{.body = local_server().game_of(body)}; });
}

const char* palestra_site_add_champion(const char* full_name, const char* bytes, std::size_t size) {
  return respond([&] {
    local_server().add_champion(full_name, {bytes, size});
    return Response();
  });
}
}
