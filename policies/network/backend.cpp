#include "policies/network/backend.hpp"

#include "policies/contestant_sampling.hpp"
#include "policies/network/native/kernels.hpp"
#include "policies/network/native/product.hpp"

namespace palestra {

const native::Kernels& native::simd_kernels() {
  static constexpr Kernels kernels{first_layer, repeat_row, add_product, layer_norm, relu, attend, gru};
  return kernels;
}

std::unique_ptr<Executor> make_executor(Backend backend, const Graph& graph, const Encoding& encoding,
                                        std::span<const float> weights) {
  if (backend == Backend::native) return native_executor(native::simd_kernels(), graph, encoding, weights);
  return torch_executor(backend, backend == Backend::cuda, graph, encoding, weights);
}

std::unique_ptr<Player> make_player(const Contestant& contestant, const GameEntry& game, const Ruleset& ruleset,
                                    Backend backend) {
  if (!contestant.policy) return contestant.make_bot(game.under(ruleset));
  const Policy& policy = *contestant.policy;
  return std::make_unique<PolicyPlayer>(make_executor(backend, policy.graph, ruleset.encoding, policy.weights),
                                        ruleset.encoding, sampling_of(contestant, game, ruleset), StateFormat(policy));
}

}  // namespace palestra
