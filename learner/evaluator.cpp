#include "learner/evaluator.hpp"

#include "config/text.hpp"
#include "policies/network/network_player.hpp"

namespace palestra {

Fixtures Fixtures::to_evaluate(const Policy& policy, const TrainConfig& config) {
  return {{.name = "policy", .policy = std::make_shared<const Policy>(policy)},
          config.evaluation.players,
          config.evaluation.games,
          derive_seed(config.seed, policy.decisions)};
}

std::optional<Evaluation> evaluate(const Fixtures& fixtures, const PlayConfig& play, const std::stop_token& stop,
                                   const Log& log) {
  const Ruleset& ruleset = *play.ruleset;
  const auto player = make_player(fixtures.player, *play.game, ruleset);
  Evaluation evaluation{fixtures.player.name, fixtures.player.policy->decisions, {}};
  for (std::uint64_t index = 0; const Contestant& rival : fixtures.rivals) {
    const MatchOptions options{.games = fixtures.games, .seed = derive_seed(fixtures.seed, index++), .stop = stop};
    try {
      const auto result = play_match(ruleset, *player, *make_player(rival, *play.game, ruleset), options);
      if (!result) return std::nullopt;
      evaluation.results.emplace_back(rival.name, *result);
    } catch (const std::exception& error) {
      if (!log) throw;
      log(concat("warning: ", evaluation.player, " was not measured against ", rival.name, ": ", error.what()));
    }
  }
  return evaluation;
}

}  // namespace palestra
