#include "engine/mus/mus.hpp"
#include "policies/bots/entries.hpp"
#include "policies/bots/mus/profesional.hpp"
#include "policies/bots/mus/scripts.hpp"
#include "policies/game_entry.hpp"

namespace palestra {

GameEntry mus_entry() {
  using namespace mus;
  GameEntry entry = game_entry<Mus>();
  add_bot<Mus>(entry, "sencillo", [](config::Reader& /*reader*/) { return Sencillo{}; });
  add_bot<Mus>(entry, "medio", [](config::Reader& /*reader*/) { return Orchestrator(medio); });
  entry.bots["profesional"] = [](config::Reader& reader) {
    bool remember = true;
    reader.read("remember", remember);
    return std::make_unique<Profesional>(remember);
  };
  add_bot<Mus>(entry, "bettor", [](config::Reader& /*reader*/) { return Bettor{}; });
  entry.habits = mus_habits;
  add_mus_styles(entry);
  return entry;
}

}  // namespace palestra
