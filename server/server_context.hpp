#pragma once

#include "server/explanations.hpp"
#include "server/player_registry.hpp"

namespace palestra::server {

/// What all the server's actors use. Each part is safe on any thread.
struct ServerContext {
  const Options& options;
  const Catalogue& catalogue;
  PlayerRegistry players{catalogue, options.players};
  RulesetCache rulesets;
  Explanations explanations;
  ServerMetrics metrics;

  /// The rules that a request gives. Throws `RequestError` on a bad one.
  std::shared_ptr<const Ruleset> rules(const GameEntry& game, const Json& given) {
    return validating([&] { return rulesets.find(game, given); }, 422, "bad_rules");
  }
};

}  // namespace palestra::server
