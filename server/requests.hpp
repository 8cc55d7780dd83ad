// What the server can be asked. To add a route: add its struct to `Request`, decode it in http_routes.cpp and in
// zeromq.cpp, and give it an `answer` in router.cpp.
#pragma once

#include <variant>

#include <nlohmann/json.hpp>

#include "engine/optional_members.hpp"
#include "policies/act.hpp"
#include "server/access.hpp"
#include "server/response.hpp"

namespace palestra::server {

/// Where a request is decoded and answered: at once on the transport's thread, on an inference thread, in a job queue
/// of its own, or in its table's.
enum class Queue : std::uint8_t { none, inference, own, table };

struct Route {
  const char* name;  ///< Its label in the metrics.
  Queue queue = Queue::own;
  Access access = Access::token;
};

struct SeatChoice {
  std::string person;
  std::optional<PlayerChoice> player;  ///< If there is none, the person sits there.
  bool invited = false;                ///< The person is whoever comes with the invitation.
};
struct SeatCredentials {
  std::string table;
  std::string token;
};
struct MoveRequest {
  std::string move;
  std::optional<std::int64_t> since;
  std::string idempotency_key;
  bool operator==(const MoveRequest&) const = default;
};
struct Acceptance {
  std::string invitation;
  std::string person;
  std::string idempotency_key;
};

struct Act : ActRequest {
  static constexpr Route route{"act", Queue::inference};
  std::string game;
};
struct Replay {
  static constexpr Route route{"replay"};
  Json record;
  std::optional<std::int64_t> seat;
  std::optional<std::int64_t> since;
};
struct OpenTable {
  static constexpr Route route{"open_table"};
  std::string game;
  Json rules;
  std::optional<std::int64_t> seed;
  std::vector<SeatChoice> seats;
  std::optional<bool> hints;
};
struct JoinTable : Acceptance {
  static constexpr Route route{"join", Queue::table};
  std::string table;
};
struct ViewTable : SeatCredentials {
  static constexpr Route route{"view_table", Queue::table};
  std::optional<std::int64_t> since;
};
struct PlayMove : SeatCredentials, MoveRequest {
  static constexpr Route route{"move", Queue::table};
};
struct GetRecord : SeatCredentials {
  static constexpr Route route{"record", Queue::table};
};
struct GetHint : SeatCredentials {
  static constexpr Route route{"hint", Queue::table};
};
struct GetReview : SeatCredentials {
  static constexpr Route route{"review", Queue::table};
};
struct AskRematch : SeatCredentials {
  static constexpr Route route{"rematch", Queue::table};
};
struct CloseTable : SeatCredentials {
  static constexpr Route route{"close_table", Queue::table};
};
struct ListGames {
  static constexpr Route route{"games"};
};
struct GetExplanations {
  static constexpr Route route{"explanations", Queue::none};
  std::string game_id;
};
struct GetHealth {
  static constexpr Route route{"health", Queue::none, Access::probe};
};
struct GetMetrics {
  static constexpr Route route{"metrics", Queue::none, Access::probe};
};
/// Its answer is known already: a built-in file, or the error for a path that has no route.
struct GetPage : Response {
  static constexpr Route route{"page", Queue::none, Access::open};
};

using Request = std::variant<Act, Replay, OpenTable, JoinTable, ViewTable, PlayMove, GetRecord, GetHint, GetReview,
                             AskRematch, CloseTable, ListGames, GetExplanations, GetHealth, GetMetrics, GetPage>;

/// A request as it arrives. It is decoded only once its caller is let in, and on its queue: parsing a body takes time.
struct Call {
  Route route;
  std::function<Request()> decode;
  std::string table;  ///< For `Queue::table`.
};
/// It never waits, and any thread may call it.
using CallHandler = std::function<void(Call, const Caller&, Responder)>;

// The JSON forms that HTTP's bodies share with a table's file. A member that is null counts as absent.
OpenTable read_open_table(const Json& object);
Json write_seats(const OpenTable& table);

/// A person's or a game's name, trimmed. Throws if it is too long.
std::string checked_name(std::string_view name, std::string_view key);

}  // namespace palestra::server
