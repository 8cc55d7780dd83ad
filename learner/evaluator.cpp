#include "learner/evaluator.hpp"

#include "policies/network/network_player.hpp"

namespace palestra {

Fixtures Fixtures::to_evaluate(const Policy& policy, const TrainConfig& config) {
  return {{.name = "policy", .policy = std::make_shared<const Policy>(policy)},
          config.evaluation.players,
          config.evaluation.games,
          derive_seed(config.seed, policy.decisions)};
}

std::optional<Evaluation> evaluate(const Fixtures& fixtures, const PlayConfig& play, const std::stop_token& stop) {
  const Ruleset& ruleset = *play.ruleset;
  const auto player = make_player(fixtures.player, *play.game, ruleset);
  Evaluation evaluation{fixtures.player.name, fixtures.player.policy->decisions, {}};
  for (const Contestant& rival : fixtures.rivals) {
    const MatchOptions options{
        .games = fixtures.games, .seed = derive_seed(fixtures.seed, evaluation.results.size()), .stop = stop};
    const auto result = play_match(ruleset, *player, *make_player(rival, *play.game, ruleset), options);
    if (!result) return std::nullopt;
    evaluation.results.emplace_back(rival.name, *result);
  }
  return evaluation;
}

}  // namespace palestra
