#pragma once

#include <functional>
#include <map>
#include <memory>

#include "engine/outside/name.hpp"
#include "engine/ruleset.hpp"
#include "policies/habits.hpp"
#include "policies/player.hpp"

namespace palestra {

/// [rows, choices]: how likely a player is to make each choice, for rows of an observation and a choice mask.
/// `previous` has, for each row, the row of its seat's last decision, or -1.
using ChoiceProbabilities = std::function<std::vector<float>(const BatchView&, std::span<const int> previous)>;

/// Each bot reads its own options, if it has any.
using BotMaker = std::function<std::unique_ptr<Player>(config::Reader&)>;

struct GameStyles;

/// A game and its bots. policies/game_entry.hpp makes one.
struct GameEntry {
  std::string name;
  std::function<std::shared_ptr<const Ruleset>(config::Reader)> read_rules;
  std::map<std::string, BotMaker> bots;
  std::string_view champion;  ///< The bytes of the trained policy that ships, if one does.
  /// If the game is small enough to solve: what an exact best response to the player earns in a match.
  std::function<double(const Ruleset&, const ChoiceProbabilities&)> exploitability;
  /// If it is set: what a report shows of the play in some records.
  std::function<std::vector<Habit>(const Ruleset&, std::span<const Record>)> habits;
  /// If it is set, `exploitability` is only for the rules that this accepts.
  std::function<bool(const Ruleset&)> is_small;
  /// If it is set: what a lobby needs to know beyond the options, such as the cards to build a deck from.
  std::function<Json(const Ruleset&)> describe;
  /// Its `GameInfo::variant`.
  std::string variant;
  /// The entries of those rules that have an engine of their own, and so other bots and another champion. This entry's
  /// `read_rules` reads them too, and each one's own gives its defaults if it is given nothing.
  std::vector<GameEntry> variants;
  /// Its bluffs, and how far each style leans (policies/game_styles.hpp). Null leaves only `Encoding::boldness`.
  std::shared_ptr<const GameStyles> styles;
  /// If it is set: the chance of winning that a policy's value of a move stands for, where the rules give it one.
  std::function<std::optional<double>(const Ruleset&, std::string_view move, double value)> win_chance;

  /// This entry, or that of the variant which the rules are.
  const GameEntry& under(const Ruleset& ruleset) const;
  /// With its variant, as in "clash-ladder".
  std::string full_name() const { return variant.empty() ? name : name + '-' + variant; }
  bool is_solved_exactly(const Ruleset& ruleset) const { return exploitability && (!is_small || is_small(ruleset)); }
  std::vector<std::string> bot_names() const;
};

/// Why an outside name that a file or a learner gave is refused.
std::string not_allowed(std::string_view name);

/// The games that a program knows. It is open: a program adds its own, and hands the result to the command line.
class Catalogue {
 public:
  void add(GameEntry game);
  /// To every game, now and later.
  void add_common_bot(const std::string& name, const BotMaker& maker);
  /// For policies/outside/: false if the name is known already. Throws `UsageError` if another file has its identity.
  bool allow(const OutsideName& name);

  /// In any letter case. Throws `UsageError`, listing the games, if there is none of that name.
  const GameEntry& game(std::string_view name) const;
  /// Likewise, by `GameEntry::full_name`.
  const GameEntry& game_or_variant(std::string_view name) const;

  std::vector<std::string> names() const;

 private:
  std::map<std::string, GameEntry> games_;
  std::map<std::string, BotMaker> common_bots_;
  std::map<std::string, std::string> allowed_;  ///< Targets, by identity.
};

}  // namespace palestra
