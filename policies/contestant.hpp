#pragma once

#include <memory>

#include "policies/catalogue.hpp"
#include "policies/level.hpp"
#include "policies/policy.hpp"
#include "policies/style.hpp"

namespace palestra {

/// All that is needed to make a player, with no file left to read: it can be copied to any thread or machine.
struct Contestant {
  std::string name;
  std::shared_ptr<const Policy> policy;  ///< Null for a bot.
  std::string bot;
  config::Settings bot_options;
  double level = expert_level;     ///< Of a policy.
  std::filesystem::path snapshot;  ///< The file that `RUN@N` led to.
  Style style = Style::none;       ///< Of a policy.
  bool adaptive = false;           ///< Whether its level follows its rival's results, in place of `level`.

  /// Gives the policy as it is to play those rules, or throws, naming the cause.
  using Fit = std::function<Policy(const Policy&, const Ruleset&)>;
  static Policy fitting(const Policy& policy, const Ruleset& ruleset);

  /// Finds what a user's word names: a bot, a TOML file that tunes one, a Python function, `champion`, a policy file,
  /// a run's folder, or a moment of a run, as in `RUN@10M`. A policy may be followed by its level and its style, as
  /// in `champion:0.35` or `champion:hard:bluffer`. A relative path starts from `folder`. Throws unless that player can
  /// play these rules.
  static Contestant find(const std::string& name, const GameEntry& entry, const Ruleset& ruleset,
                         const std::filesystem::path& folder = {}, const Fit& fit = fitting);

  /// A policy file, a run's folder or a moment of it, at any level, for whichever game it plays.
  static Contestant load(const std::string& name);

  static Contestant of_policy(const std::string& name, const std::filesystem::path& file, const Ruleset& ruleset,
                              const Fit& fit = fitting);

  /// Throws `UsageError` for a bot, or for a policy that is below `expert` already.
  Contestant at(double wanted_level) const;
  /// Likewise for a level in words, which may be `adaptive`.
  Contestant at_level(std::string_view wanted_level) const;
  /// Throws `UsageError` for a bot, or for a policy that has a style already.
  Contestant in_style(Style wanted_style) const;
  /// With what follows a colon in a name: a level, a style, or both with a colon between them.
  Contestant modified(std::string_view suffixes) const;

  /// For a bot. Throws `UsageError` on an unknown bot or a bad option.
  std::unique_ptr<Player> make_bot(const GameEntry& game) const;
};

}  // namespace palestra
