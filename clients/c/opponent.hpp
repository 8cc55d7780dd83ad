#pragma once

#include "palestra.h"
#include "policies/act.hpp"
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
  /// From and to the JSON of the server's /v1/act.
  std::string ask(std::string_view request) const;

 private:
  /// `suffixes` holds a level, a style, or both.
  void seat(const GameEntry& entry, Contestant contestant, const std::shared_ptr<const Ruleset>& ruleset,
            std::string_view suffixes);
  const OfferedPlayer& player_under(const Ruleset& ruleset) const;
  Json act(const ActRequest& request, std::uint64_t spare_seed, Json* reasons) const;

  const GameEntry* game_;
  std::shared_ptr<const Ruleset> outside_;              ///< Null unless it plays an outside environment.
  std::vector<std::unique_ptr<OfferedPlayer>> seated_;  ///< For the game, or some of its variants, or both.
  mutable RulesetCache rulesets_;
};

}  // namespace palestra::c
