#include "engine/truco/pairs/pairs.hpp"
#include "engine/truco/truco.hpp"
#include "policies/bots/entries.hpp"
#include "policies/bots/truco/bully.hpp"
#include "policies/bots/truco/muerte.hpp"
#include "policies/game_entry.hpp"

namespace palestra {
namespace {

using namespace truco;

/// The same bots play alone and in pairs.
template <Game G>
GameEntry entry_with_bots() {
  GameEntry entry = game_entry<G>();
  const auto add_muerte = [&](const std::string& name, Level level) {
    add_bot<G>(entry, name, [level](config::Reader& reader) { return Muerte(MuerteStyle::read(reader, level)); });
  };
  add_muerte("muerte-easy", Level::easy);
  add_muerte("muerte-normal", Level::normal);
  add_muerte("muerte-hard", Level::hard);
  add_muerte("muerte-expert", Level::expert);
  add_bot<G>(entry, "bully", [](config::Reader& /*reader*/) { return Bully{}; });
  entry.habits = truco_habits;
  return entry;
}

GameEntry pairs_entry() {
  GameEntry entry = entry_with_bots<pairs::Pairs>();
  entry.read_rules = [](config::Reader reader) {
    reader.underlay({{"players", {std::int64_t{pairs::seats}, "default"}}});
    return RulesetOf<pairs::Pairs>::read(reader);
  };
  return entry;
}

}  // namespace

GameEntry truco_entry() {
  GameEntry entry = entry_with_bots<Truco>();
  entry.variants = {pairs_entry()};
  entry.read_rules = [](config::Reader reader) {
    return players_in(reader) == pairs::seats ? RulesetOf<pairs::Pairs>::read(reader) : RulesetOf<Truco>::read(reader);
  };
  add_truco_styles(entry);
  return entry;
}

}  // namespace palestra
