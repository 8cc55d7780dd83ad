#include "learner/evaluator.hpp"

#include "policies/network/network_player.hpp"

namespace palestra {

std::optional<Evaluation> evaluate(const Policy& policy, const TrainConfig& config, const std::stop_token& stop) {
  const Ruleset& ruleset = *config.play.ruleset;
  NetworkPlayer player(policy.architecture, ruleset.encoding, policy.weights);
  const MatchOptions options{
      .games = config.evaluation.games, .seed = derive_seed(config.seed, policy.decisions), .stop = stop};
  Evaluation evaluation{.decisions = policy.decisions};
  for (const Contestant& opponent : config.evaluation.players) {
    const auto result = play_match(ruleset, player, *make_player(opponent, *config.play.game, ruleset), options);
    if (!result) return std::nullopt;
    evaluation.results.emplace_back(opponent.name, *result);
  }
  return evaluation;
}

}  // namespace palestra
