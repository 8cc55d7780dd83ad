// The border with C: pointers are checked on the way in, and exceptions become statuses on the way out.
#include "palestra.h"

#include <cstring>

#include <nlohmann/json.hpp>

#include "core/text.hpp"
#include "opponent.hpp"

struct palestra_player : palestra::c::Opponent {  // NOLINT(readability-identifier-naming)
  using Opponent::Opponent;
};

namespace palestra::c {
namespace {

template <class T>
T* required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw Refusal(PALESTRA_BAD_ARGUMENT, quote(name) + " is null");
  return pointer;
}

void write_reply(std::string_view text, char* reply, std::size_t capacity) {
  if (reply == nullptr || capacity == 0) return;
  std::size_t size = std::min(text.size(), capacity - 1);
  const auto inside_a_character = [&] { return (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80; };
  while (size > 0 && size < text.size() && inside_a_character()) --size;
  reply[text.copy(reply, size)] = '\0';
}

/// `work` returns the reply.
palestra_status guarded(char* reply, std::size_t capacity, const auto& work) noexcept {
  try {
    if (capacity > 0) required(reply, "reply");
    const std::string answer = work();
    if (!answer.empty() && answer.size() >= capacity) {
      throw Refusal(PALESTRA_REPLY_TOO_LONG, concat("the reply needs ", answer.size() + 1, " bytes"));
    }
    write_reply(answer, reply, capacity);
    return PALESTRA_OK;
  } catch (const Refusal& refusal) {
    write_reply(refusal.what(), reply, capacity);
    return refusal.status;
  } catch (const std::exception& error) {
    write_reply(error.what(), reply, capacity);
  } catch (...) {
    write_reply("an unknown error", reply, capacity);
  }
  return PALESTRA_FAILED;
}

std::string_view or_expert(const char* level) { return level != nullptr ? level : "expert"; }

std::string ask(const palestra_player* player, const char* view, std::uint64_t seed, Json* reasons,
                std::string* state) {
  const std::size_t size = strnlen(required(view, "view"), PALESTRA_MAX_VIEW_SIZE + 1);
  if (size > PALESTRA_MAX_VIEW_SIZE) {
    throw Refusal(PALESTRA_BAD_ARGUMENT,
                  concat("the view is larger than the limit of ", PALESTRA_MAX_VIEW_SIZE, " bytes"));
  }
  return required(player, "player")->answer({view, size}, seed, reasons, state);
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

void palestra_close(palestra_player* player) { delete player; }
