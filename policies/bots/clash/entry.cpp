#include "engine/clash/clash.hpp"
#include "engine/clash/rule_set.hpp"
#include "policies/bots/clash/bots.hpp"
#include "policies/bots/entries.hpp"
#include "policies/game_entry.hpp"

namespace palestra {

GameEntry clash_entry() {
  GameEntry entry = game_entry<Clash>();
  add_bot<Clash>(entry, "idle", [](config::Reader& /*reader*/) { return clash::Idle{}; });
  add_bot<Clash>(entry, "spammer", [](config::Reader& /*reader*/) { return clash::Spammer{}; });
  add_bot<Clash>(entry, "heuristic", [](config::Reader& /*reader*/) { return clash::Heuristic{}; });
  add_bot<Clash>(entry, "tactician", [](config::Reader& /*reader*/) { return clash::Tactician{}; });
  entry.habits = clash_habits;
  add_clash_styles(entry);
  entry.variants = {ladder_entry()};
  entry.read_rules = [ladder = entry.variants.front().read_rules](config::Reader reader) {
    return clash::ladder_options(reader) ? ladder(reader) : RulesetOf<Clash>::read(reader);
  };
  return entry;
}

}  // namespace palestra
