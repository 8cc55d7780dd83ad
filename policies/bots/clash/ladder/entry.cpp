#include "engine/clash/ladder/game/ladder.hpp"
#include "engine/clash/ladder/game/looks.hpp"
#include "policies/bots/clash/ladder/strategist.hpp"
#include "policies/bots/entries.hpp"
#include "policies/game_entry.hpp"

namespace palestra {
namespace {

struct Idle {
  static Ladder::Move choose(const Ladder::View& /*view*/, Random& /*random*/) { return {}; }
};

}  // namespace

GameEntry ladder_entry() {
  GameEntry entry = game_entry<Ladder>();
  entry.read_rules = [](config::Reader reader) {
    reader.underlay({{"rule_set", {"ladder", "default"}}});
    return RulesetOf<Ladder>::read(reader);
  };
  add_bot<Ladder>(entry, "idle", [](config::Reader& /*reader*/) { return Idle{}; });
  add_bot<Ladder>(entry, "strategist", clash::ladder::Strategist::read);
  entry.describe = [](const Ruleset& ruleset) {
    return clash::ladder::write_collection(dynamic_cast<const RulesetOf<Ladder>&>(ruleset).typed_rules());
  };
  entry.habits = ladder_habits;
  add_ladder_styles(entry);
  return entry;
}

}  // namespace palestra
