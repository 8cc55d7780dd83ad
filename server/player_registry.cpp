#include "server/player_registry.hpp"

#include <ranges>
#include <set>

#include "config/out_of_range.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/parse.hpp"
#include "policies/player_names.hpp"
#include "policies/run_policies.hpp"
#include "policies/style_bias.hpp"

namespace palestra::server {
namespace {

namespace fs = std::filesystem;

std::shared_ptr<const Ruleset> default_rules(const GameEntry& game) { return game.read_rules(config::Reader()); }

/// Each game, and each of their variants.
std::vector<const GameEntry*> entries_of(const Catalogue& catalogue) {
  std::vector<const GameEntry*> entries;
  for (const std::string& name : catalogue.names()) {
    entries.push_back(&catalogue.game(name));
    for (const GameEntry& variant : catalogue.game(name).variants) entries.push_back(&variant);
  }
  return entries;
}

std::string name_in(const PlayerChoice& choice) {
  return lower_case(trim(choice.name.substr(0, choice.name.find(':'))));
}

Json describe_player(const Contestant& contestant, const std::vector<Style>& styles) {
  const bool has_levels = contestant.policy && contestant.level == expert_level && !contestant.adaptive;
  Json player = {{"name", contestant.name},
                 {"kind", contestant.policy ? "policy" : "bot"},
                 {"levels", has_levels ? Json(level_names) : Json::array()},
                 {"adaptive", has_levels || contestant.adaptive},
                 {"styles", Json::array()}};
  for (const Style style : styles) {
    if (contestant.policy && contestant.style == Style::none) player["styles"].push_back(spell_style(style));
  }
  if (contestant.policy) player["decisions"] = contestant.policy->decisions;
  return player;
}

/// A reader states an option's range when it refuses a number outside it.
std::optional<config::Range> range_of_rule(const GameEntry& game, config::Settings rules, const std::string& key) {
  rules[key] = {std::int64_t{INT64_MIN / 2}, "a test of the limits"};
  try {
    game.read_rules(config::Reader(std::move(rules)));
  } catch (const config::OutOfRange& error) {
    if (error.key == key) return error.range;
  } catch (const UsageError&) {
    return std::nullopt;  // it is one of a few values, and not a range
  }
  return std::nullopt;
}

std::string assigned_name(const std::string& assignment) {
  const std::string name = lower_case(assignment.substr(0, assignment.find('=')));
  if (name.empty() || name.size() + 1 >= assignment.size() || name.size() > max_name_bytes ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    throw UsageError(quote(assignment) + " is not NAME=PLAYER, with a name of letters, digits, '_' and '-'");
  }
  return name;
}

}  // namespace

PlayerRegistry::PlayerRegistry(const Catalogue& catalogue, const std::vector<std::string>& extra)
    : catalogue_(catalogue) {
  for (const GameEntry* entry : entries_of(catalogue)) {
    const GameEntry& game = *entry;
    const auto ruleset = default_rules(game);
    std::vector<std::string> players = game.bot_names();
    if (!game.champion.empty()) players.emplace_back("champion");
    for (const std::string& player : players) put(game, player, Contestant::find(player, game, *ruleset));
  }
  std::set<std::string> names;
  for (const std::string& assignment : extra) {
    const std::string name = assigned_name(assignment);
    if (!names.insert(name).second) throw UsageError("two players have the name " + quote(name));
    add_extra(name, assignment.substr(name.size() + 1));
  }
}

void PlayerRegistry::add_extra(const std::string& name, const std::string& player) {
  for (const std::string& game : catalogue_.names()) refuse_ambiguous_player(player, catalogue_.game(game));
  const fs::path path = parse_path(player);
  // A policy names its own game. Anything else is offered in each game that knows it.
  if (std::error_code absent; exists(path, absent) && lower_case(path.extension().string()) != ".toml") {
    load(watched_.emplace_back(name, is_directory(path) ? path / Policy::file_in_run : path));
    return;
  }
  if (player.find('@') != std::string::npos && !exists(path)) {
    const Contestant moment = Contestant::load(player);
    if (!moment.snapshot.empty()) log_info(name, " is ", moment.snapshot.string());
    offer(name, moment, player);
    return;
  }
  std::vector<std::string> errors;
  const auto entries = entries_of(catalogue_);
  for (const GameEntry* game : entries) {
    try {
      put(*game, name, Contestant::find(player, *game, *default_rules(*game)));
    } catch (const UsageError& error) {
      errors.push_back(concat("  ", game->full_name(), ": ", error.what()));
    }
  }
  if (errors.size() < entries.size()) return;
  throw UsageError(concat(quote(player), " is no player of any game:\n", join(errors, "\n")));
}

PlayerRegistry::Stamp PlayerRegistry::stamp_of(const fs::path& file) {
  std::error_code absent;
  return {last_write_time(file, absent), file_size(file, absent)};
}

void PlayerRegistry::load(WatchedFile& watched) {
  watched.stamp = stamp_of(watched.file);
  const Contestant loaded{.policy = std::make_shared<const Policy>(load_policy_or_checkpoint(watched.file))};
  watched.game = &offer(watched.name, loaded, watched.file.string(), watched.game);
}

const GameEntry& PlayerRegistry::offer(const std::string& name, const Contestant& contestant, const std::string& source,
                                       const GameEntry* earlier_game) {
  const Policy& policy = *contestant.policy;
  expect(earlier_game == nullptr || lower_case(earlier_game->name) == lower_case(policy.game), source,
         " is now a policy of ", policy.game);
  const auto outside = policy.outside_ruleset();
  if (outside && earlier_game == nullptr)
    outside_games_.try_emplace(lower_case(identity_of(policy.game)), GameEntry{policy.game});
  const auto ruleset = outside ? outside : game(policy.game).read_rules(config::Reader(policy.rules));
  const GameEntry& played = game(policy.game).under(*ruleset);
  const auto misfit = policy.misfit(*ruleset);
  expect(!misfit, "cannot use ", source, ": ", misfit.value_or(""));
  expect(earlier_game == nullptr || earlier_game == &played, source, " is now a policy of ", played.full_name());
  put(played, name, contestant);
  return played;
}

const GameEntry& PlayerRegistry::game(std::string_view name) const {
  if (!OutsideName::parse(name)) return catalogue_.game(name);
  const auto found = outside_games_.find(lower_case(identity_of(name)));
  if (found == outside_games_.end()) throw UsageError(concat("no policy of ", quote(name), " is being served"));
  return found->second;
}

void PlayerRegistry::put(const GameEntry& game, const std::string& name, Contestant contestant) {
  contestant.name = name;
  auto registered = std::make_shared<const OfferedPlayer>(game, std::move(contestant));
  const std::scoped_lock lock(mutex_);
  by_game_[game.full_name()][name].swap(registered);
}

void PlayerRegistry::refresh(ServerMetrics& metrics) {
  for (WatchedFile& watched : watched_) {
    if (stamp_of(watched.file) == watched.stamp) continue;
    try {
      load(watched);
      metrics.count_reloads(1, 0);
    } catch (const std::runtime_error& error) {
      log_warning(watched.name, " keeps its old policy: ", error.what());
      metrics.count_reloads(0, 1);
    }
  }
}

std::shared_ptr<const OfferedPlayer> PlayerRegistry::offered(const GameEntry& game, const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto& players = by_game_.at(game.full_name());
  const auto found = players.find(name);
  return found == players.end() ? nullptr : found->second;
}

std::shared_ptr<const OfferedPlayer> PlayerRegistry::find(const GameEntry& game, const PlayerChoice& choice) const {
  const std::string name = name_in(choice);
  if (auto found = offered(game, name)) return found;
  for (const GameEntry& variant : game.variants) {
    if (!offered(variant, name)) continue;
    throw RequestError(404, "unknown_player",
                       concat(quote(name), " plays ", game.name, " only under the rules ",
                              to_line(settings_to_json(default_rules(variant)->changed_rules))),
                       {{"player", name}});
  }
  const bool plays_the_plain_game = !game.variant.empty() && offered(catalogue_.game(game.name), name);
  const std::scoped_lock lock(mutex_);
  const auto names = std::views::keys(by_game_.at(game.full_name()));
  throw RequestError(404, "unknown_player",
                     concat(game.full_name(), " has no player ", quote(name),
                            plays_the_plain_game ? concat(", which plays only plain ", game.name) : "", "; it has ",
                            join(std::vector<std::string>(names.begin(), names.end()))),
                     {{"player", name}});
}

bool PlayerRegistry::may_be_a_bot(const GameEntry& game, const PlayerChoice& choice) const {
  const auto is_a_bot_of = [&](const GameEntry& entry) {
    const auto found = offered(entry, name_in(choice));
    return found && !found->contestant().policy;
  };
  return is_a_bot_of(game) || std::ranges::any_of(game.variants, is_a_bot_of);
}

std::vector<std::shared_ptr<const OfferedPlayer>> PlayerRegistry::all() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<const OfferedPlayer>> players;
  for (const auto& [game, offered] : by_game_)
    std::ranges::copy(std::views::values(offered), std::back_inserter(players));
  return players;
}

Json PlayerRegistry::limits_of(const GameEntry& game, const Ruleset& defaults) const {
  std::unique_lock lock(mutex_);
  if (const auto known = limits_.find(game.full_name()); known != limits_.end()) return known->second;
  lock.unlock();
  Json limits = Json::object();
  for (const auto& [key, setting] : defaults.rules) {
    const bool is_number =
        std::holds_alternative<std::int64_t>(setting.value) || std::holds_alternative<double>(setting.value);
    if (!game.read_rules || !is_number || key.find('.') != std::string::npos) continue;
    if (const auto range = range_of_rule(game, defaults.changed_rules, key)) limits[key] = write_range(*range);
  }
  lock.lock();
  return limits_[game.full_name()] = limits;
}

Json PlayerRegistry::describe() const {
  std::map<std::string, std::vector<Style>> styles;
  std::map<std::string, std::map<std::string, Json>> described;  // by game, and then by variant
  for (const auto& registered : all()) {
    const GameEntry& game = registered->game();
    Json& entry = described[game.name][game.variant];
    if (entry.is_null()) {
      const auto ruleset = registered->outside_ruleset() ? registered->outside_ruleset() : default_rules(game);
      entry = {{"name", game.variant.empty() ? game.name : game.variant},
               {"seats", ruleset->info.seats},
               {"rules", settings_to_json(ruleset->rules)},
               {"limits", limits_of(game, *ruleset)}};
      styles[game.full_name()] = styles_of(game, ruleset->encoding);
      if (game.describe) entry["about"] = game.describe(*ruleset);
    }
    entry["players"].push_back(describe_player(registered->contestant(), styles[game.full_name()]));
  }
  Json games = Json::array();
  for (const auto& [name, variants] : described) {
    Json& game = games.emplace_back(variants.at(""));
    for (const Json& variant : std::views::values(variants) | std::views::drop(1)) game["variants"].push_back(variant);
  }
  return {{"games", games}};
}

}  // namespace palestra::server
