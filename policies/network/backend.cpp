#include "policies/network/backend.hpp"

#include "policies/contestant_sampling.hpp"
#include "policies/network/native/kernels.hpp"

namespace palestra {

std::unique_ptr<Executor> make_executor(Backend backend, const Graph& graph, const Encoding& encoding,
                                        std::span<const float> weights, Precision precision) {
  if (backend == Backend::native) return native_executor(native::simd_kernels(precision), graph, encoding, weights);
  return torch_executor(backend, backend == Backend::cuda, graph, encoding, weights);
}

std::unique_ptr<Player> make_player(const Contestant& contestant, const GameEntry& game, const Ruleset& ruleset,
                                    Backend backend, Precision precision) {
  if (!contestant.policy) return contestant.make_bot(game.under(ruleset));
  const Policy& policy = *contestant.policy;
  return std::make_unique<PolicyPlayer>(
      make_executor(backend, policy.graph, ruleset.encoding, policy.weights, precision), ruleset.encoding,
      sampling_of(contestant, game, ruleset), StateFormat(policy));
}

}  // namespace palestra
