#pragma once

#include "core/log.hpp"
#include "learner/rollout/rollout_worker.hpp"
#include "tests/support/darts.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

/// Weights far from uniform play, so that a wrong input or mask would show.
inline std::vector<float> opinionated_weights(const Graph& graph, std::uint64_t seed = 1) {
  std::vector<float> weights(graph.weight_count());
  Random random(seed);
  for (float& weight : weights) weight = static_cast<float>(0.6 * random.uniform() - 0.3);
  return weights;
}

inline RolloutSetup setup_of(const TrainConfig& config, std::int64_t version = 0, OpponentMix mix = {}) {
  return {std::make_shared<const Weights>(Weights{version, opinionated_weights(config.play.graph, version)}),
          std::make_shared<const OpponentMix>(std::move(mix))};
}

/// Packed, so that its decisions are in order.
inline Parcel parcel_of(const TrainConfig& config, std::int64_t version = 0) {
  return RolloutWorker(config.play, 1).collect(setup_of(config, version)).packed(config.play.encoding);
}

/// Keeps what is logged while it lives.
struct LogBook {
  std::string text;
  LogRedirect redirect{[this](const std::string& line) { text += line + '\n'; }};
};

}  // namespace palestra::test
