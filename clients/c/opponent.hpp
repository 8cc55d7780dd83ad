#pragma once

#include "palestra.h"
#include "policies/ruleset_cache.hpp"

namespace palestra::c {

/// An error that knows which status the caller is to get.
class Refusal : public std::runtime_error {
 public:
  Refusal(palestra_status code, const std::string& message) : std::runtime_error(message), status(code) {}

  palestra_status status;
};

/// A player that answers views in JSON, under the rules that each carries. Any thread may ask it. Bad input throws
/// `Refusal`.
class Opponent {
 public:
  Opponent(std::string_view game, std::string_view name, std::string_view level);
  Opponent(std::string_view policy_file, std::string_view level);

  /// `reasons` is as in `Question`. `state` is null if the caller keeps none, and otherwise is moved on.
  std::string answer(std::string_view view, std::uint64_t seed, Json* reasons, std::string* state) const;

 private:
  /// The player for one entry: a game, or one of its variants.
  struct Seated {
    const GameEntry* entry;
    Contestant contestant;
    std::unique_ptr<Player> player;
  };

  void seat(const GameEntry& entry, Contestant contestant, const Ruleset& ruleset, std::string_view level);
  std::shared_ptr<const Ruleset> rules_of(const Json& view) const;
  const Player& player_under(const std::shared_ptr<const Ruleset>& ruleset) const;

  const GameEntry* game_;
  std::shared_ptr<const Ruleset> outside_;  ///< Null unless it plays an outside environment.
  std::vector<Seated> seated_;
  mutable RulesetCache rulesets_;
  mutable std::mutex mutex_;
  mutable std::shared_ptr<const Ruleset> familiar_;  ///< The last rules found fit. Checking takes longer than a move.
};

}  // namespace palestra::c
