// The C functions of a player.
#include "palestra.h"

#include <cstring>

#include <nlohmann/json.hpp>

#include "boundary.hpp"
#include "core/text.hpp"
#include "opponent.hpp"

struct palestra_player : palestra::c::Opponent {  // NOLINT(readability-identifier-naming)
  using Opponent::Opponent;
};

namespace palestra::c {
namespace {

std::string_view or_expert(const char* level) { return level != nullptr ? level : "expert"; }

std::string_view within_limit(const char* json, std::string_view name) {
  const std::size_t size = strnlen(required(json, name), PALESTRA_MAX_VIEW_SIZE + 1);
  if (size <= PALESTRA_MAX_VIEW_SIZE) return {json, size};
  throw Refusal(PALESTRA_BAD_ARGUMENT,
                concat("the ", name, " is larger than the limit of ", PALESTRA_MAX_VIEW_SIZE, " bytes"));
}

std::string ask(const palestra_player* player, const char* view, std::uint64_t seed, Json* reasons,
                std::string* state) {
  const std::string_view text = within_limit(view, "view");
  return required(player, "player")->answer(text, seed, reasons, state);
}

std::string explain(const palestra_player* player, const char* view, std::uint64_t seed, std::string* state) {
  Json reasons = Json::object();
  const std::string move = ask(player, view, seed, &reasons, state);
  reasons["move"] = move;
  return to_line(reasons);
}

std::string state_in(const char* state, std::size_t capacity) {
  return {state, strnlen(required(state, "state"), std::min<std::size_t>(capacity, PALESTRA_STATE_SIZE))};
}

}  // namespace
}  // namespace palestra::c

using namespace palestra::c;

int32_t palestra_abi_version() { return PALESTRA_ABI_VERSION; }

palestra_status palestra_open(const char* game, const char* name, const char* level, palestra_player** player,
                              char* reply, size_t capacity) {
  if (player != nullptr) *player = nullptr;
  return guarded(reply, capacity, [&] {
    palestra_player*& opened = *required(player, "player");
    opened = new palestra_player(required(game, "game"), required(name, "name"), or_expert(level));
    return "";
  });
}

palestra_status palestra_open_policy(const void* bytes, size_t size, const char* level, palestra_player** player,
                                     char* reply, size_t capacity) {
  if (player != nullptr) *player = nullptr;
  return guarded(reply, capacity, [&] {
    palestra_player*& opened = *required(player, "player");
    opened = new palestra_player({static_cast<const char*>(required(bytes, "bytes")), size}, or_expert(level));
    return "";
  });
}

palestra_status palestra_act(const palestra_player* player, const char* view, uint64_t seed, char* reply,
                             size_t capacity) {
  return guarded(reply, capacity, [&] { return ask(player, view, seed, nullptr, nullptr); });
}

palestra_status palestra_explain(const palestra_player* player, const char* view, uint64_t seed, char* reply,
                                 size_t capacity) {
  return guarded(reply, capacity, [&] { return explain(player, view, seed, nullptr); });
}

palestra_status palestra_act_with_state(const palestra_player* player, const char* view, uint64_t seed, char* state,
                                        size_t state_capacity, char* reply, size_t capacity) {
  std::string next;
  const palestra_status status = guarded(reply, capacity, [&] {
    next = state_in(state, state_capacity);
    std::string move = ask(player, view, seed, nullptr, &next);
    if (next.size() >= state_capacity)
      throw Refusal(PALESTRA_REPLY_TOO_LONG, palestra::concat("the state needs ", next.size() + 1, " bytes"));
    return move;
  });
  if (status == PALESTRA_OK) write_reply(next, state, state_capacity);
  return status;
}

palestra_status palestra_explain_with_state(const palestra_player* player, const char* view, uint64_t seed,
                                            const char* state, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] {
    std::string own = state_in(state, PALESTRA_STATE_SIZE);
    return explain(player, view, seed, &own);
  });
}

palestra_status palestra_ask(const palestra_player* player, const char* request, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] { return required(player, "player")->ask(within_limit(request, "request")); });
}

void palestra_close(palestra_player* player) { delete player; }
