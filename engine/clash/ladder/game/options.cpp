#include "engine/clash/ladder/game/options.hpp"

#include <set>

#include "core/text.hpp"
#include "engine/clash/ladder/read_rules.hpp"
#include "engine/clash/rule_set.hpp"

namespace palestra::clash::ladder {
namespace {

constexpr std::string_view delay_key = "match.play_delay_seconds";
/// Each is a series in Prometheus.
constexpr std::size_t most_counted_cards = 200;

bool read_vary(config::Reader& reader) {
  std::vector<std::string> names;
  reader.read("vary", names, {0, 1});
  if (!names.empty() && lower_case(trim(names.front())) != delay_key) {
    reader.fail("vary", concat("may list only ", delay_key, ", not ", quote(names.front())));
  }
  return !names.empty();
}

std::vector<int> cards_of_listed_decks(const Rules& rules) {
  std::set<int> cards;
  for (const auto& pool : rules.pools) {
    for (const Deck& deck : pool) {
      if (deck != drawn_deck && cards.size() < most_counted_cards) cards.insert(deck.begin(), deck.end());
    }
  }
  return {cards.begin(), cards.end()};
}

}  // namespace

GameRules read_game_rules(config::Reader& reader) {
  if (const auto options = ladder_options(reader)) {
    reader.underlay(*options);
    reader.resolve("rule_set", "ladder");
  }
  GameRules rules{read_rules(reader)};
  double step_seconds = 0.5;
  reader.read("step_seconds", step_seconds, {1.0 / ticks_per_second, 10});
  rules.step = static_cast<int>(std::lround(step_seconds * ticks_per_second));
  reader.read("rewards.result", rules.result_reward, {-1000, 1000});
  reader.read("rewards.shaping", rules.shaping, {-1000, 1000});
  rules.varies_delay = read_vary(reader);
  rules.detector = Detector::read(reader.section("detector"));
  rules.traits = Traits(*rules.set);
  rules.counted_cards = cards_of_listed_decks(rules);
  return rules;
}

}  // namespace palestra::clash::ladder
