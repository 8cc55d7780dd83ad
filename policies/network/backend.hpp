// The executors of the whole program, which has Highway and LibTorch.
#pragma once

#include <cstdint>

#include "policies/contestant.hpp"
#include "policies/network/executor.hpp"
#include "policies/network/precision.hpp"

namespace palestra {

/// What computes a network.
enum class Backend : std::uint8_t {
  native,    ///< Our own vector code, in native/.
  libtorch,  ///< The reference, which the native code is tested against.
  cuda,      ///< The same LibTorch code, on a GPU.
};

/// Throws `UsageError` if the backend needs a GPU that this build or this machine lacks.
void require(Backend backend);
/// The memory of the GPU that it would use, or else of the machine.
double megabytes_for(Backend backend);

std::unique_ptr<Executor> make_executor(Backend backend, const Graph& graph, const Encoding& encoding,
                                        std::span<const float> weights, Precision precision = Precision::float32);

/// If it is `shared`, it batches its rows with those of the process's other threads that have the same weights.
std::unique_ptr<Executor> torch_executor(Backend backend, bool shared, const Graph& graph, const Encoding& encoding,
                                         std::span<const float> weights);

/// A bot or a policy, as the contestant says.
std::unique_ptr<Player> make_player(const Contestant& contestant, const GameEntry& game, const Ruleset& ruleset,
                                    Backend backend = Backend::native, Precision precision = Precision::float32);

/// Tells weights apart, within one build.
inline std::uint64_t digest_of(std::span<const float> weights) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(weights.data()), weights.size_bytes()});
}

}  // namespace palestra
