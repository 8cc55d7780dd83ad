// The border with C: pointers are checked on the way in, and exceptions become statuses on the way out.
#pragma once

#include <algorithm>

#include "core/text.hpp"
#include "opponent.hpp"

namespace palestra::c {

template <class T>
T* required(T* pointer, std::string_view name) {
  if (pointer == nullptr) throw Refusal(PALESTRA_BAD_ARGUMENT, quote(name) + " is null");
  return pointer;
}

/// Does one step of the work, and gives a status to whatever is wrong with its input.
auto refusing_with(palestra_status status, const auto& step) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    throw Refusal(status, error.what());
  }
}

inline void write_reply(std::string_view text, char* reply, std::size_t capacity) {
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

}  // namespace palestra::c
