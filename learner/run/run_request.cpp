#include "learner/run/run_request.hpp"

#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "core/parse.hpp"
#include "policies/growth.hpp"
#include "policies/player_names.hpp"

namespace palestra {
namespace {

using config::Settings;

/// The options that may name files.
constexpr std::array path_options = {"start_from",         "opponents.players", "league.players",
                                     "evaluation.players", "imitation.teacher", "imitation.records"};

bool is_path_option(std::string_view key) { return std::ranges::count(path_options, key) > 0; }

/// The words of an option that is text or a list of it.
std::vector<std::string> words_of(const Settings& settings, const std::string& key) {
  std::vector<std::string> words;
  if (!settings.contains(key)) return words;
  const config::Value& value = settings.at(key).value;
  const auto* list = std::get_if<config::List>(&value);
  for (const config::Value& item : list != nullptr ? *list : config::List(1, value)) {
    if (const auto* word = std::get_if<std::string>(&item); word != nullptr && !word->empty()) words.push_back(*word);
  }
  return words;
}

Settings overlaid(Settings below, Settings above) {
  above.merge(below);
  return above;
}

/// A preset's options of PPO, and its counts of updates, were tuned for its own critic, and mean something else to the
/// other.
Settings for_critic(Settings preset, Critic critic) {
  if (read_critic(config::Reader(preset)) == critic) return preset;
  std::erase_if(preset, [](const auto& setting) {
    const std::string& key = setting.first;
    return (key.starts_with("ppo.") && key != "ppo.gamma") || key == "pool.every" || key == "evaluation.every" ||
           is_only_for(Critic::state, key) || is_only_for(Critic::action, key);
  });
  return preset;
}

/// The base, less what the flags displace. A policy to start from would only be worsened by copying the teacher that
/// the base has for starting from nothing.
Settings base_of(const RunRequest& request, bool fine_tunes) {
  Settings base = request.base;
  if (request.replaces_length) {
    base.erase("decisions");
    base.erase("time");
  }
  if (fine_tunes && words_of(base, "start_from").empty() && under(request.flags, "imitation").empty()) {
    for (const char* key : {"imitation.teacher", "imitation.records", "imitation.only"}) base.erase(key);
  }
  if (request.preset && request.flags.contains("ppo.critic"))
    base = for_critic(base, read_critic(config::Reader(request.flags)));
  return base;
}

Settings settings_of_new_run(const RunRequest& request) {
  return overlaid(base_of(request, !words_of(request.flags, "start_from").empty()), request.flags);
}

void refuse_ambiguous_players(const RunRequest& request, const GameEntry& game) {
  const Settings typed = request.preset ? request.flags : overlaid(request.base, request.flags);
  for (const char* key : path_options) {
    for (const std::string& word : words_of(typed, key)) refuse_ambiguous_player(word, game, typed.at(key).folder);
  }
}

Settings stored_options(const RunFiles& folder) {
  Settings stored = config::load_toml(folder.config());
  // A path stands as it was typed if it has no `relative_to`, or if that folder has since been moved.
  for (auto& [key, setting] : stored) {
    if (setting.folder == folder.config().parent_path() || !exists(setting.folder)) setting.folder.clear();
  }
  return stored;
}

template <class T>
T number_in(const Settings& settings, const std::string& key) {
  T number = 0;
  config::Reader(settings).read(key, number, {0, 0x1p63});
  return number;
}

/// The seed and the first weights have done their work, so other values could only be ignored.
void refuse_another_start(const Settings& given, const Settings& stored, const RunFiles& folder) {
  const auto refuse = [&](const std::string& key) {
    config::Reader(given).fail(key, concat("cannot change: the run in ", folder.path().string(), " began with ",
                                           to_toml(stored.at(key).value), ". Start another with --out"));
  };
  const auto both_have = [&](const std::string& key) { return given.contains(key) && stored.contains(key); };
  if (both_have("seed") && number_in<std::int64_t>(given, "seed") != number_in<std::int64_t>(stored, "seed"))
    refuse("seed");
  if (given.contains("ppo.critic") && read_critic(config::Reader(given)) != read_critic(config::Reader(stored))) {
    config::Reader(given).fail("ppo.critic", concat("cannot change in the run in ", folder.path().string(),
                                                    ". Start another from it, with --out and start_from"));
  }
  const auto start = words_of(given, "start_from");
  const auto first_start = words_of(stored, "start_from");
  if (!both_have("start_from") || start.empty() || start == first_start) return;
  const auto path_in = [](const Settings& settings, const std::string& word) {
    return weakly_canonical(absolute(parse_path(word, settings.at("start_from").folder)));
  };
  if (first_start.empty() || path_in(given, start.front()) != path_in(stored, first_start.front()))
    refuse("start_from");
}

std::filesystem::path file_of(const OutsideName& name) {
  if (!name.has_file()) return {};
  return name.kind == "host" ? name.target : name.target.substr(0, name.target.rfind(':'));
}

/// Files of one name in two folders are two games, unless the first has been moved.
void refuse_another_file(const Settings& given, const Settings& stored, const RunFiles& folder) {
  const auto file_in = [](const Settings& settings) -> std::filesystem::path {
    const auto words = words_of(settings, "game");
    const auto name = words.empty() ? std::nullopt : OutsideName::parse(words.front());
    return name ? file_of(name->from(settings.at("game").folder)) : "";
  };
  const std::filesystem::path first = file_in(stored);
  std::error_code absent;
  if (!exists(first, absent) || equivalent(first, file_in(given), absent)) return;
  throw UsageError(concat("cannot resume the run in ", folder.path().string(), ": its game is in ", first.string(),
                          ". Choose another folder with --out"));
}

/// A length in decisions is the run's own. A time is one invocation's, so it comes from the command, as does the length
/// of a run that has none.
void set_length(Settings& settings, const Settings& given, const Settings& base, std::int64_t trained) {
  const auto take_from_base = [&](const std::string& key) {
    if (base.contains(key)) settings[key] = base.at(key);
  };
  const auto length = number_in<std::int64_t>(settings, "decisions");
  if (given.contains("time")) {
    if (!given.contains("decisions") && trained >= length) settings.erase("decisions");
  } else if (given.contains("decisions")) {
    settings.erase("time");
    take_from_base("time");
  } else if (length > 0) {
    settings.erase("time");
  } else if (base.contains("decisions") || base.contains("time")) {
    settings.erase("time");
    take_from_base("time");
    take_from_base("decisions");
  }
}

/// A run that is older than a kind of layer has no option for it. The options of a layer that the user takes away go
/// with it, so that `Run` can name the real obstacle.
void keep_layers(Settings& settings, const Settings& given, const Settings& stored, const Graph& graph) {
  std::erase_if(settings, [&](const auto& one) {
    const auto chooser = chooser_of(one.first);
    return chooser && !given.contains(one.first) && given.contains(*chooser) &&
           lower_case(join(words_of(given, *chooser))) != join(words_of(stored, *chooser));
  });
  settings.merge(layers_of(graph, settings));
}

/// Rules that choose no variant leave the run's as it is.
bool is_of_another_game(const Policy& saved, const GameEntry& wanted, const Catalogue& catalogue) {
  if (saved.game != wanted.name) return true;
  return !wanted.variant.empty() && wanted.variant != variant_of(saved, catalogue.game(wanted.name));
}

bool is_rule(const Settings::value_type& setting) { return setting.first.starts_with("rules."); }

/// A rule that is not stored, such as a rule set's name, stands for others, which the stored ones would hide.
bool names_a_new_rule(const Settings& given, const Settings& stored) {
  return std::ranges::any_of(given, [&](const auto& one) { return is_rule(one) && !stored.contains(one.first); });
}

void replace_rules(Settings& settings, const Settings& source) {
  std::erase_if(settings, is_rule);
  for (const auto& setting : source) {
    if (is_rule(setting)) settings.insert(setting);
  }
}

void log_changes(const Settings& now, const Settings& stored, const Settings& preset) {
  for (const auto& [key, setting] : differences(now, stored)) {
    if (!stored.contains(key) || key == "time" || key.starts_with("rules.") || key.starts_with("network.")) continue;
    log_info(key, " changes from ", to_toml(stored.at(key).value), " to ", to_toml(setting.value));
  }
  Settings kept;
  for (const auto& [key, setting] : differences(preset, now)) {
    const bool is_length = key == "decisions" || key == "time";
    if (!is_length && now.contains(key) && now.at(key).origin == stored.at(key).origin) kept.emplace(key, now.at(key));
  }
  if (!kept.empty()) log_info("unlike the preset, the run keeps " + in_words(kept));
}

}  // namespace

std::vector<std::pair<std::string, std::filesystem::path>> RunRequest::names() const {
  const Settings settings = overlaid(base, flags);
  std::vector<std::pair<std::string, std::filesystem::path>> all;
  for (const auto& [key, setting] : settings) {
    if (key != "game" && !is_path_option(key)) continue;
    for (const std::string& word : words_of(settings, key)) all.emplace_back(word, setting.folder);
  }
  return all;
}

const GameEntry& RunRequest::game(const Catalogue& catalogue) const {
  const config::Reader reader(overlaid(base, flags));
  const GameEntry* entry = &PlayConfig::read_game(reader, catalogue);
  return entry->variants.empty() ? *entry : entry->under(*entry->read_rules(reader.section("rules")));
}

TrainConfig RunRequest::new_run(const Catalogue& catalogue, Needs needs) const {
  refuse_ambiguous_players(*this, game(catalogue));
  return TrainConfig::read(settings_of_new_run(*this), catalogue, needs);
}

TrainConfig RunRequest::resume_or_start(const RunFiles& folder, const Catalogue& catalogue, bool follower) const {
  std::optional<Checkpoint> saved;
  if (folder.has_checkpoints()) {
    const LogRedirect quiet([](const std::string& /*line*/) {});  // `Run` warns of damaged ones
    saved = folder.newest_checkpoint();
  }
  if (!saved) return new_run(catalogue, follower ? Needs::none : Needs::all);
  if (preset && saved->version > 0 && !exists(folder.config())) {
    throw UsageError(
        concat("cannot resume: ", folder.config().string(),
               ", which holds the run's options, is missing. Restore it, or give the options in a file of your own"));
  }
  const GameEntry& wanted = game(catalogue);
  // `Run` refuses another game, in its own words.
  if (is_of_another_game(saved->policy, wanted, catalogue) || !exists(folder.config())) {
    return new_run(catalogue, follower ? Needs::none : Needs::no_start);
  }
  refuse_ambiguous_players(*this, wanted);

  const Settings stored = stored_options(folder);
  const Settings own_base = base_of(*this, !words_of(stored, "start_from").empty());
  Settings given = preset ? flags : overlaid(own_base, flags);
  refuse_another_start(given, stored, folder);
  refuse_another_file(overlaid(base, flags), stored, folder);
  // The run's own folder may have been moved along with the game's file.
  if (OutsideName::parse(saved->policy.game)) given["game"] = overlaid(base, flags).at("game");
  given.erase("start_from");
  // The folder's own config.toml may be the file that was given.
  std::erase_if(given, [&](const auto& one) {
    const auto& [key, setting] = one;
    std::error_code absent;
    return is_path_option(key) && stored.contains(key) && setting == stored.at(key) &&
           equivalent(setting.folder, folder.path(), absent);
  });
  Settings settings = overlaid(stored, given);
  keep_layers(settings, given, stored, saved->policy.graph);
  if (names_a_new_rule(given, stored)) replace_rules(settings, overlaid(base, flags));
  set_length(settings, given, own_base, saved->policy.decisions);

  const bool imitated = number_in<double>(settings, "imitation.until") <= saved->imitated_until;
  const Needs needs = imitated ? Needs::opponents : Needs::no_start;
  TrainConfig config = TrainConfig::read(settings, catalogue, follower ? Needs::none : needs);
  config.resumed = true;
  if (follower) return config;
  if (const GameEntry& played = config.play.game->under(*config.play.ruleset); played.variant != wanted.variant)
    log_info("the run keeps to ", played.full_name(), ", with which it began");
  log_changes(config.settings, overlaid(config.settings, stored), preset ? own_base : Settings());
  return config;
}

std::string to_config_file(const TrainConfig& config) {
  Settings settings = config.settings;
  const auto anchor = [&](const std::string& key) {
    settings["relative_to." + key] = {weakly_canonical(absolute(settings.at(key).folder / ".")).string(), "", {}};
  };
  if (const auto game = OutsideName::parse(config.play.game->name); game && game->has_file()) anchor("game");
  for (const std::string key : path_options) {
    const auto is_relative_path = [&](const std::string& word) {
      return parse_path(word).is_relative() &&
             (key == "imitation.records" || !is_builtin_player(word, *config.play.game));
    };
    if (std::ranges::any_of(words_of(settings, key), is_relative_path)) anchor(key);
  }
  return to_toml(settings);
}

}  // namespace palestra
