// The library must stay small, and never writes a replay page. The linker meets this first, and so leaves the real ones
// out.
#include "engine/clash/clash.hpp"
#include "engine/clash/ladder/game/ladder.hpp"

std::optional<std::string> palestra::Clash::replay_page(const Rules& /*rules*/, const Record& /*record*/) {
  return std::nullopt;
}

std::optional<std::string> palestra::Ladder::replay_page(const Rules& /*rules*/, const Record& /*record*/) {
  return std::nullopt;
}
