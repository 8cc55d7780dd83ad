#include "policies/runtime/runtime_player.hpp"

#include "policies/contestant_sampling.hpp"

namespace palestra {

std::unique_ptr<Player> make_runtime_player(const Contestant& contestant, const GameEntry& game,
                                            const Ruleset& ruleset) {
  if (!contestant.policy) return contestant.make_bot(game.under(ruleset));
  const Policy& policy = *contestant.policy;
  return std::make_unique<PolicyPlayer>(portable_executor(policy.graph, ruleset.encoding, policy.weights),
                                        ruleset.encoding, sampling_of(contestant, game, ruleset), StateFormat(policy));
}

}  // namespace palestra
