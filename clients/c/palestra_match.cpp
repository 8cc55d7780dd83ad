// The C functions of a match.
#include <nlohmann/json.hpp>

#include "boundary.hpp"
#include "match.hpp"
#include "palestra.h"

struct palestra_match : palestra::c::Match {  // NOLINT(readability-identifier-naming)
  using Match::Match;
};

using namespace palestra;
using namespace palestra::c;

palestra_status palestra_match_open(const char* game, const char* rules, uint64_t seed, palestra_match** match,
                                    char* reply, size_t capacity) {
  if (match != nullptr) *match = nullptr;
  return guarded(reply, capacity, [&] {
    palestra_match*& opened = *required(match, "match");
    const Json options =
        rules == nullptr ? Json() : refusing_with(PALESTRA_BAD_JSON, [&] { return parse_json(rules); });
    opened = new palestra_match(required(game, "game"), options, seed);
    return "";
  });
}

palestra_status palestra_match_status(const palestra_match* match, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] { return to_line(required(match, "match")->status()); });
}

palestra_status palestra_match_show(const palestra_match* match, int32_t seat, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] { return to_line(required(match, "match")->show(seat)); });
}

palestra_status palestra_match_view(const palestra_match* match, int32_t seat, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] { return to_line(required(match, "match")->show(seat)["view"]); });
}

palestra_status palestra_match_play(palestra_match* match, int32_t seat, const char* move, char* reply,
                                    size_t capacity) {
  return guarded(reply, capacity, [&] {
    required(match, "match")->play(seat, required(move, "move"));
    return "";
  });
}

palestra_status palestra_match_record(const palestra_match* match, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] { return required(match, "match")->record().to_line(); });
}

void palestra_match_close(palestra_match* match) { delete match; }
