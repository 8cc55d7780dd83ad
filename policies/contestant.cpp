#include "policies/contestant.hpp"

#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/parse.hpp"
#include "policies/adaptation.hpp"
#include "policies/player_names.hpp"
#include "policies/run_policies.hpp"
#include "policies/style_bias.hpp"
#include "policies/suffixes.hpp"

namespace palestra {
namespace {

Contestant tuned_bot(const std::string& name, const std::filesystem::path& file, const GameEntry& game) {
  Contestant contestant{.name = name, .bot_options = config::load_toml(file)};
  config::Reader reader(contestant.bot_options);
  if (!reader.has("bot"))
    throw UsageError(concat(file.string(), ": 'bot' is missing; it names the bot that the file tunes"));
  reader.read("bot", contestant.bot);
  contestant.bot = lower_case(trim(contestant.bot));
  if (!game.bots.contains(contestant.bot)) reader.fail("bot", "must be one of " + join(game.bot_names()));
  contestant.bot_options.erase("bot");
  contestant.make_bot(game);  // checks the options
  return contestant;
}

Contestant fitted(const std::string& name, const std::string& source, const Policy& policy, const Ruleset& ruleset,
                  const Contestant::Fit& fit) try {
  return {.name = name, .policy = std::make_shared<const Policy>(fit(policy, ruleset))};
} catch (const std::runtime_error& error) {
  throw UsageError(concat("cannot use ", source, ": ", error.what()));
}

Contestant champion_of(const GameEntry& game, const Ruleset& ruleset, const Contestant::Fit& fit) {
  if (game.champion.empty()) throw UsageError(concat("no champion ships for ", game.full_name()));
  return fitted("champion", "the champion", Policy::parse(game.champion), ruleset, fit);
}

/// For a name that is no file: what `RUN@N` leads to, or nothing if it has another form.
std::optional<std::filesystem::path> snapshot_named(const std::string& name, const std::filesystem::path& folder) {
  const auto at = name.rfind('@');
  if (at == std::string::npos || at == 0 || name.find('/', at) != std::string::npos) return std::nullopt;
  const std::filesystem::path run = parse_path(name.substr(0, at), folder);
  if (std::error_code unreadable; !is_directory(run, unreadable))
    throw UsageError(concat(quote(run.string()), " is not a run's folder, and only a run takes @ and its decisions"));
  const std::string moment = name.substr(at + 1);
  const auto decisions = parse_count(moment);
  if (!decisions || *decisions < 0)
    throw UsageError(concat("the decisions after @ must be ", count_examples, ", not ", quote(moment)));
  return policy_nearest(run, *decisions);
}

/// The colon before a level or a style, which come last.
std::size_t suffix_in(const std::string& name) {
  const auto colon = name.rfind(':');
  return name.find('@', colon) == std::string::npos ? colon : std::string::npos;
}

double fixed_level(std::string_view text) try { return parse_level(text); } catch (const UsageError& error) {
  throw UsageError(concat(error.what(), ". It may also be adaptive, and a style is bold, cautious or bluffer"));
}

void refuse_a_variants_bot(const std::string& name, const GameEntry& game) {
  for (const GameEntry& variant : game.variants) {
    if (!variant.bots.contains(lower_case(name))) continue;
    throw UsageError(concat(quote(name), " plays ", game.name, " only with the rule ",
                            in_words(variant.read_rules(config::Reader())->changed_rules)));
  }
}

}  // namespace

Policy Contestant::fitting(const Policy& policy, const Ruleset& ruleset) {
  if (const auto misfit = policy.misfit(ruleset)) throw std::runtime_error(*misfit);
  return policy;
}

Contestant Contestant::find(const std::string& name, const GameEntry& entry, const Ruleset& ruleset,
                            const std::filesystem::path& folder, const Fit& fit) {
  const GameEntry& game = entry.under(ruleset);
  if (trim(name).empty()) throw UsageError("a player's name is empty");
  if (lower_case(name).starts_with(builtin_prefix)) {
    const std::string builtin = name.substr(builtin_prefix.size());
    if (!is_builtin_player(builtin, game)) throw UsageError(concat(game.name, " has no built-in ", quote(builtin)));
    return find(builtin, game, ruleset, folder, fit);
  }
  if (const auto function = OutsideName::parse(name); function && function->kind == "python") {
    Contestant contestant{.name = function->identity(), .bot = lower_case(function->identity())};
    contestant.make_bot(game);  // checks that it is allowed, and imports it
    return contestant;
  }
  if (const std::string bot = lower_case(name); game.bots.contains(bot)) return {.name = bot, .bot = bot};
  if (lower_case(name) == "champion") return champion_of(game, ruleset, fit);
  const std::filesystem::path path = parse_path(name, folder);
  std::error_code unreadable;
  if (const auto colon = suffix_in(name); colon != std::string::npos && !exists(path, unreadable)) {
    Contestant found = find(name.substr(0, colon), game, ruleset, folder, fit).modified(name.substr(colon + 1));
    if (found.style != Style::none) expect_style(found.style, game, ruleset.encoding);
    return found;
  }
  if (!exists(path, unreadable)) {
    if (const auto snapshot = snapshot_named(name, folder)) {
      Contestant contestant = of_policy(name, *snapshot, ruleset, fit);
      contestant.snapshot = *snapshot;
      return contestant;
    }
    refuse_a_variants_bot(name, game);
    throw UsageError(concat(quote(path.string()), " is not a file, a run's folder, or a bot of ", game.full_name(),
                            " (", join(game.bot_names()), ')'));
  }
  if (is_directory(path)) return of_policy(name, path / Policy::file_in_run, ruleset, fit);
  if (lower_case(path.extension().string()) == ".toml") return tuned_bot(name, path, game);
  return of_policy(name, path, ruleset, fit);
}

Contestant Contestant::load(const std::string& name) {
  const std::filesystem::path path = parse_path(name);
  std::error_code unreadable;
  if (const auto colon = suffix_in(name); colon != std::string::npos && !exists(path, unreadable)) {
    return load(name.substr(0, colon)).modified(name.substr(colon + 1));
  }
  const auto snapshot = exists(path, unreadable) ? std::nullopt : snapshot_named(name, {});
  if (!snapshot && !exists(path, unreadable)) {
    throw UsageError(quote(name) + " is not a policy file or a run's folder. For a champion, name its game too");
  }
  const auto file = snapshot.value_or(is_directory(path, unreadable) ? path / Policy::file_in_run : path);
  return {.name = name,
          .policy = std::make_shared<const Policy>(load_policy_or_checkpoint(file)),
          .snapshot = snapshot.value_or("")};
}

Contestant Contestant::of_policy(const std::string& name, const std::filesystem::path& file, const Ruleset& ruleset,
                                 const Fit& fit) {
  return fitted(name, "the policy " + file.string(), load_policy_or_checkpoint(file), ruleset, fit);
}

Contestant Contestant::at(double wanted_level) const {
  if (!policy) throw UsageError(concat(quote(name), " is a bot, and only a policy has levels"));
  if (level != expert_level || adaptive) throw UsageError(concat(quote(name), " has a level already"));
  if (wanted_level == expert_level) return *this;
  Contestant wanted = *this;
  wanted.name = concat(name, ':', spell_level(wanted_level));
  wanted.level = wanted_level;
  return wanted;
}

Contestant Contestant::at_level(std::string_view wanted_level) const {
  if (lower_case(trim(wanted_level)) != adaptive_level) return at(fixed_level(wanted_level));
  Contestant wanted = at(expert_level);
  wanted.name = concat(name, ':', adaptive_level);
  wanted.adaptive = true;
  return wanted;
}

Contestant Contestant::in_style(Style wanted_style) const {
  if (wanted_style == Style::none && style == Style::none) return *this;
  if (!policy) throw UsageError(concat(quote(name), " is a bot, and only a policy has styles"));
  if (style != Style::none) throw UsageError(concat(quote(name), " has a style already"));
  Contestant wanted = *this;
  wanted.name = concat(name, ':', spell_style(wanted_style));
  wanted.style = wanted_style;
  return wanted;
}

Contestant Contestant::modified(std::string_view suffixes) const {
  Contestant wanted = *this;
  for (const std::string& suffix : split_at_colons(suffixes)) {
    const std::optional<Style> wanted_style = style_named(suffix);
    wanted = wanted_style ? wanted.in_style(*wanted_style) : wanted.at_level(suffix);
  }
  return wanted;
}

std::unique_ptr<Player> Contestant::make_bot(const GameEntry& game) const {
  const auto maker = game.bots.find(bot);
  if (maker == game.bots.end() && OutsideName::parse(bot)) throw UsageError(not_allowed(name));
  if (maker == game.bots.end()) throw UsageError(concat(game.name, " has no bot ", quote(bot)));
  config::Reader reader(bot_options);
  auto player = maker->second(reader);
  reader.finish();
  return player;
}

}  // namespace palestra
