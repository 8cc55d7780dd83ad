#include "server/zeromq.hpp"

#include <calls.pb.h>

#include "core/error.hpp"

namespace palestra::server {
namespace {

constexpr int max_pending_per_peer = 256;
constexpr int max_pending = 4096;
/// A little over the limit on a body, so that a call just past that is told why.
constexpr std::int64_t max_frame_bytes = 2 * max_body_bytes;

Json read_json(const std::string& text) {
  return validating([&] { return parse_json(text); }, 400);
}

std::optional<std::int64_t> read_count(bool present, std::int64_t value, std::string_view name) {
  return present ? std::optional(as_integer(value, name, 0, INT64_MAX)) : std::nullopt;
}

PlayerChoice player_of(const auto& message) {
  return {message.has_player() ? message.player() : PlayerChoice().name,
          message.has_level() ? std::optional(message.level()) : std::nullopt,
          message.has_style() ? std::optional(message.style()) : std::nullopt,
          message.has_adaptation_json() ? read_json(message.adaptation_json()) : Json()};
}

Act act_of(const calls::Act& act) {
  return {{player_of(act), read_count(act.has_seed(), act.seed(), "seed"), act.game_id(), read_json(act.view_json()),
           act.has_state() ? std::optional(act.state()) : std::nullopt},
          act.game()};
}

OpenTable read_table(const calls::OpenTable& message) {
  OpenTable table{message.game(), message.has_rules_json() ? read_json(message.rules_json()) : Json(),
                  read_count(message.has_seed(), message.seed(), "seed")};
  for (const auto& seat : message.seats()) {
    const bool is_tuned = seat.has_level() || seat.has_style() || seat.has_adaptation_json();
    expect(seat.has_person() || seat.invite() ? !is_tuned : seat.has_player(),
           "a seat has a 'person' or else a 'player', or is only an 'invite'");
    table.seats.push_back({.person = seat.person(), .invited = seat.invite()});
    if (seat.has_player()) table.seats.back().player = player_of(seat);
  }
  if (message.has_hints()) table.hints = message.hints();
  return table;
}

auto since_of(const auto& message) { return read_count(message.has_since(), message.since(), "since"); }

Replay replay_of(const calls::Replay& replay) {
  return {read_json(replay.record_json()), read_count(replay.has_seat(), replay.seat(), "seat"), since_of(replay)};
}

template <class Decode, class Message>
Call call_of(const Message& message, Decode decode) {
  Call call{std::invoke_result_t<Decode, Message>::route, std::bind_front(decode, message)};
  if constexpr (requires { message.table(); }) call.table = message.table();
  return call;
}

Call decode(const calls::Call& call) {
  using enum calls::Call::BodyCase;
  using At = const calls::AtTable&;
  static constexpr auto seat = [](At at) { return SeatCredentials{at.table(), at.seat_token()}; };
  switch (call.body_case()) {
    case kHealth: return {GetHealth::route, [] { return GetHealth{}; }};
    case kGames: return {ListGames::route, [] { return ListGames{}; }};
    case kAct: return call_of(call.act(), act_of);
    case kReplay: return call_of(call.replay(), replay_of);
    case kOpenTable: return call_of(call.open_table(), read_table);
    case kViewTable: return call_of(call.view_table(), [](At at) { return ViewTable{seat(at), since_of(at)}; });
    case kMove:
      return call_of(call.move(),
                     [](At at) { return PlayMove{seat(at), {at.move(), since_of(at), at.idempotency_key()}}; });
    case kRecord: return call_of(call.record(), [](At at) { return GetRecord{seat(at)}; });
    case kHint: return call_of(call.hint(), [](At at) { return GetHint{seat(at)}; });
    case kReview: return call_of(call.review(), [](At at) { return GetReview{seat(at)}; });
    case kRematch: return call_of(call.rematch(), [](At at) { return AskRematch{seat(at)}; });
    case kJoin:
      return call_of(call.join(), [](const calls::Join& join) {
        return JoinTable{{join.invitation(), join.person(), join.idempotency_key()}, join.table()};
      });
    case kCloseTable: return call_of(call.close_table(), [](At at) { return CloseTable{seat(at)}; });
    default: throw RequestError(400, "the Call has no body");
  }
}

std::string encode(std::uint64_t id, const Response& response) {
  const Json json = Json::parse(response.body);
  calls::Reply reply;
  reply.set_id(id);
  reply.set_status(response.status);
  reply.set_error(json.value("error", ""));
  reply.set_code(json.value("code", ""));
  reply.set_move(json.value("move", ""));
  reply.set_table(json.value("id", ""));
  for (const Json& token : optional_member(json, "tokens"))
    reply.add_tokens(token.is_null() ? "" : token.get<std::string>());
  reply.set_json(response.body);
  return reply.SerializeAsString();
}

}  // namespace

ZeroMqServer::ZeroMqServer(const Options& options, ServerMetrics& metrics)
    : metrics_(metrics), socket_(context_, max_frame_bytes) {
  // A caller that is gone, or never reads, loses its replies.
  socket_->set(zmq::sockopt::router_mandatory, false);
  socket_->set(zmq::sockopt::sndhwm, 2 * max_pending_per_peer);  // ZeroMQ frees room half a queue at a time
  endpoint_ = socket_.listen(options.zeromq->text, options.keys);
}

void ZeroMqServer::run(const CallHandler& handler, const std::stop_token& stop) {
  while (!stop.stop_requested() || all_pending_ > 0) {
    wakeup_.wait(*socket_, std::chrono::milliseconds(100));
    zmq::multipart_t message;
    for (int count = 0; count < max_pending_per_peer && message.recv(*socket_, ZMQ_DONTWAIT); ++count) {
      take(std::exchange(message, {}), stop.stop_requested() ? CallHandler() : handler);
    }
    std::unique_lock lock(mutex_);
    const std::vector<Answer> ready = std::exchange(answers_, {});
    lock.unlock();
    for (const Answer& answer : ready) {
      send(answer);
      --all_pending_;
      if (--pending_[answer.envelope.front()] == 0) pending_.erase(answer.envelope.front());
    }
  }
}

/// With no handler, the server is stopping.
void ZeroMqServer::take(zmq::multipart_t message, const CallHandler& handler) {
  zmq::message_t frame = message.remove();
  Answer answer{};
  for (const zmq::message_t& part : message) answer.envelope.push_back(part.to_string());
  const std::string& peer = answer.envelope.front();
  try {
    calls::Call call;
    if (!call.ParseFromString(frame.to_string_view())) throw RequestError(400, "the message is not a Call");
    answer.id = call.id();
    if (frame.size() > max_body_bytes)
      throw RequestError(413, concat("a Call may hold at most ", max_body_bytes, " bytes"));
    if (!handler) throw RequestError(503, "the server is stopping");
    if (all_pending_ == max_pending || (pending_.contains(peer) && pending_[peer] == max_pending_per_peer)) {
      throw RequestError(
          429, concat("a socket may have ", max_pending_per_peer, " calls in progress, and all of them ", max_pending));
    }
    Call decoded = decode(call);
    const char* address = zmq_msg_gets(frame.handle(), "Peer-Address");
    ++pending_[peer];
    ++all_pending_;
    handler(std::move(decoded), {address != nullptr ? address : "", call.token()}, [this, answer](Response response) {
      const std::scoped_lock lock(mutex_);
      answers_.push_back({answer.envelope, answer.id, std::move(response)});
      wakeup_.signal();
    });
  } catch (const RequestError&) {
    answer.response = current_failure();
    metrics_.count_call("unknown", answer.response.status, {});
    send(answer);
  }
}

void ZeroMqServer::send(const Answer& answer) {
  zmq::multipart_t message;
  for (const std::string& part : answer.envelope) message.addstr(part);
  message.addstr(encode(answer.id, answer.response));
  message.send(*socket_, ZMQ_DONTWAIT);
}

}  // namespace palestra::server
