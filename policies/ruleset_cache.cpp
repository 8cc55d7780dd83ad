#include "policies/ruleset_cache.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra {

std::shared_ptr<const Ruleset> RulesetCache::find(const GameEntry& game, const Json& rules) {
  const std::string key = game.name + '/' + game.variant + (rules.is_null() ? "" : to_line(rules));
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
  }
  config::Settings settings = rules.is_null() ? config::Settings() : settings_from_json(rules, "rules");
  for (auto& [name, setting] : settings) setting.foreign = true;
  auto ruleset = game.read_rules(config::Reader(std::move(settings)));

  const std::scoped_lock lock(mutex_);
  if (known_.size() == capacity) known_.clear();
  return known_[key] = std::move(ruleset);
}

void expect_familiar(const Contestant& contestant, const Ruleset& ruleset) {
  if (!contestant.policy) return;
  if (const auto misfit = contestant.policy->misfit(ruleset)) {
    throw UsageError(concat(quote(contestant.name), " cannot play these rules: ", *misfit));
  }
  if (const std::string rules = contestant.policy->unfamiliar_rules(ruleset); !rules.empty()) {
    throw UsageError(concat(quote(contestant.name), " was trained for other rules: ", rules));
  }
}

}  // namespace palestra
