// What the npm package adds to palestra.h. No champion is built into its module: it hands each over when first wanted.
#include <list>

#include <nlohmann/json.hpp>

#include "clients/c/boundary.hpp"
#include "clients/c/catalogue.hpp"

using namespace palestra;
using namespace palestra::c;

extern "C" {

/// Replies with a JSON list of full names: those of the game and its variants that have no champion. With `rules`, it
/// looks only at the one that plays them.
palestra_status palestra_missing_champions(const char* game, const char* rules, char* reply, size_t capacity) {
  return guarded(reply, capacity, [&] {
    const GameEntry& entry = *refusing_with(PALESTRA_UNKNOWN_NAME, [&] { return &catalogue().game(game); });
    Json names = Json::array();
    const auto add = [&](const GameEntry& one) {
      if (one.champion.empty()) names.push_back(one.full_name());
    };
    if (rules != nullptr) {
      add(entry.under(
          *refusing_with(PALESTRA_BAD_RULES, [&] { return RulesetCache().find(entry, parse_json(rules)); })));
    } else {
      add(entry);
      std::ranges::for_each(entry.variants, add);
    }
    return to_line(names);
  });
}

palestra_status palestra_add_champion(const char* full_name, const char* bytes, size_t size, char* reply,
                                      size_t capacity) {
  return guarded(reply, capacity, [&] {
    static std::list<std::string> files;
    refusing_with(PALESTRA_BAD_POLICY, [&] { Policy::parse({bytes, size}); });  // a damaged download is not kept
    // The module has one thread, and a player reads this only as it is opened.
    const_cast<GameEntry&>(catalogue().game_or_variant(full_name)).champion = files.emplace_back(bytes, size);
    return "";
  });
}
}
