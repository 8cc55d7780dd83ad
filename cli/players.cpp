#include "cli/players.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "policies/adaptive_player.hpp"
#include "policies/network/backend.hpp"
#include "policies/player_names.hpp"

namespace palestra::cli {

void warn_of_other_rules(const Contestant& contestant, const Ruleset& ruleset) {
  const std::string rules = contestant.policy ? contestant.policy->unfamiliar_rules(ruleset) : "";
  if (!rules.empty()) log_warning(contestant.name, " was trained for other rules: ", rules);
}

std::string on_snapshots(std::span<const Contestant> players) {
  std::string lines;
  for (const Contestant& player : players) {
    if (player.snapshot.empty()) continue;
    lines += concat(player.name, " is ", player.snapshot.string(), ", at ", player.policy->decisions, " decisions.\n");
  }
  return lines;
}

Json with_snapshots(Json answer, std::span<const Contestant> players) {
  for (const Contestant& player : players) {
    if (player.snapshot.empty()) continue;
    answer["snapshots"][player.name] = {{"file", player.snapshot.string()}, {"decisions", player.policy->decisions}};
  }
  return answer;
}

config::Settings rules_for_players(const GameArguments& game, const std::vector<std::string>& words) {
  config::Settings rules = game.rules();
  if (!OutsideName::parse(game.name)) return rules;
  const auto keywords_in = [](config::Settings all) {
    std::erase_if(all, [](const auto& rule) { return rule.first.starts_with("palestra."); });
    return all;
  };
  for (const std::string& word : words) {
    try {
      const auto policy = Contestant::load(word).policy;
      if (policy->game != identity_of(game.name) || keywords_in(policy->rules) != keywords_in(rules)) continue;
      rules.insert(policy->rules.begin(), policy->rules.end());
    } catch (const std::runtime_error&) {
      continue;  // it is no policy, or `find` will say what is wrong
    }
  }
  return rules;
}

Players::Named Players::find(const std::string& word) {
  refuse_ambiguous_player(word, game_);
  const Contestant contestant = Contestant::find(word, game_, ruleset_);
  if (!made_.contains(contestant.name)) {
    warn_of_other_rules(contestant, ruleset_);
    found_.push_back(contestant);
    Contestant fixed = contestant;
    fixed.adaptive = false;
    Made made{contestant.bot, make_player(fixed, game_, ruleset_)};
    if (contestant.adaptive) {
      made = {std::string(AdaptivePlayer::owner),
              std::make_unique<AdaptivePlayer>(std::move(made.player), contestant, game_, ruleset_)};
    }
    made_[contestant.name] = std::move(made);
  }
  return {contestant.name, made_.at(contestant.name).player.get()};
}

const Players::Made& Players::owner_of_memory() const {
  std::vector<std::string> names;
  for (const auto& [name, made] : made_) {
    if (made.player->memory() != nullptr) names.push_back(name);
  }
  if (names.empty()) throw UsageError("--memory needs a player that keeps one, and none of these does");
  if (names.size() > 1) throw UsageError("--memory holds one player's memory, and these each have one: " + join(names));
  return made_.at(names.front());
}

void Players::load_memory(const std::filesystem::path& file) const {
  const Made& owner = owner_of_memory();
  palestra::load_memory(file, {game_.name, owner.bot}, *owner.player->memory());
}

void Players::open_memory(const std::filesystem::path& file, const std::optional<std::string>& record) const {
  owner_of_memory();
  if (record && weakly_canonical(absolute(file)) == weakly_canonical(std::filesystem::absolute(*record)))
    throw UsageError("--memory and --record name the same file");
  const AtomicFile writable(file);
  expect(MemoryFileLock(file).held(), "another process is using ", file.string());
  if (exists(file)) load_memory(file);
}

void Players::save_memory(const std::filesystem::path& file) const {
  const Made& owner = owner_of_memory();
  palestra::save_memory(file, {game_.name, owner.bot}, *owner.player->memory());
}

}  // namespace palestra::cli
