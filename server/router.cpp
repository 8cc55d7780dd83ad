#include "server/router.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "server/stateless.hpp"

namespace palestra::server {
namespace {

/// One `answer` for each type of request.
struct Handlers {
  ServerContext& context;
  SessionManager& sessions;

  Response answer(const Act& request) const { return act(context, request); }
  Response answer(const Replay& request) const { return replay(context, request); }
  Response answer(const OpenTable& request) const { return sessions.open(request); }
  Response answer(const ViewTable& request) const { return sessions.view(request); }
  Response answer(const PlayMove& request) const { return sessions.move(request); }
  Response answer(const GetRecord& request) const { return sessions.record(request); }
  Response answer(const GetHint& request) const { return sessions.hint(request); }
  Response answer(const GetReview& request) const { return sessions.review(request); }
  Response answer(const JoinTable& request) const { return sessions.join(request); }
  Response answer(const AskRematch& request) const { return sessions.rematch(request); }
  Response answer(const CloseTable& request) const { return sessions.close(request); }
  Response answer(ListGames /*request*/) const { return json_response(context.players.describe()); }
  Response answer(const GetExplanations& request) const { return context.explanations.show(request.game_id); }
  Response answer(GetMetrics /*request*/) const { return {200, context.metrics.page(), "text/plain; version=0.0.4"}; }
  static Response answer(GetHealth /*request*/) { return json_response({{"status", "ok"}}); }
  static Response answer(const GetPage& request) { return static_cast<const Response&>(request); }
};

}  // namespace

void Router::handle(Call call, const Caller& caller, Responder respond) {
  respond = [this, name = call.route.name, began = Clock::now(), send = std::move(respond)](Response response) {
    context_.metrics.count_call(name, response.status, Clock::now() - began);
    if (!response.fault.empty()) log_error("a call to ", name, " failed: ", response.fault);
    send(std::move(response));
  };
  try {
    check_rate(caller.address);
    check_access(context_.options, caller, call.route.access);
  } catch (const RequestError&) {
    return respond(current_failure());
  }
  enqueue(std::move(call), std::move(respond));
}

void Router::check_rate(const std::string& address) {
  const std::scoped_lock lock(mutex_);
  if (const auto now = Clock::now(); now >= second_ends_) {
    second_ends_ = now + std::chrono::seconds(1);
    calls_this_second_.clear();
  }
  if (++calls_this_second_[address] > context_.options.rate)
    throw RequestError(429, concat("an address may make ", context_.options.rate, " calls a second"));
}

void Router::enqueue(Call call, Responder respond) {
  if (call.route.queue == Queue::none) return run(call, respond);
  if (call.route.queue == Queue::inference)
    return inference_([this, call = std::move(call), respond = std::move(respond)] { run(call, respond); });
  // A call at no table gets a new queue. The job holds its queue, so that later calls at the table find the same one.
  const auto queue = sessions_.queue_of(call.table, make_queue_);
  (*queue)([this, queue, call = std::move(call), respond = std::move(respond), queued = Clock::now()] {
    if (Clock::now() - queued > max_queue_time) return respond(error_response(503, "the server is too busy"));
    run(call, respond);
  });
}

void Router::run(const Call& call, const Responder& respond) {
  try {
    const Request request = validating(call.decode);
    // A bot may think for long, and must not hold up an inference thread.
    if (call.route.queue == Queue::inference && asks_a_bot(context_, std::get<Act>(request)))
      return enqueue({{call.route.name, Queue::own}, [request] { return Request(request); }}, respond);
    respond(std::visit([this](const auto& typed) { return Handlers{context_, sessions_}.answer(typed); }, request));
  } catch (const std::exception&) {
    respond(current_failure());
  }
}

}  // namespace palestra::server
