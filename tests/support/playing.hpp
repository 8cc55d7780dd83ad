#pragma once

#include "learner/rollout.hpp"
#include "tests/support/darts.hpp"
#include "tests/support/support.hpp"

namespace palestra::test {

/// Weights far from uniform play, so that a wrong input or mask would show.
inline std::vector<float> opinionated_weights(const Architecture& architecture, std::uint64_t seed = 1) {
  std::vector<float> weights(architecture.weight_count());
  Random random(seed);
  for (float& weight : weights) weight = static_cast<float>(0.6 * random.uniform() - 0.3);
  return weights;
}

inline Orders orders_of(const TrainConfig& config, std::int64_t version = 0, Lineup lineup = {}) {
  return {std::make_shared<const Weights>(Weights{version, opinionated_weights(config.play.architecture, version)}),
          std::make_shared<const Lineup>(std::move(lineup))};
}

inline Experience parcel_of(const TrainConfig& config, std::int64_t version = 0) {
  return Rollout(config.play, 1).collect(orders_of(config, version));
}

/// Keeps what is logged, for a test on one thread.
struct LogBook {
  std::string text;

  auto log() {
    return [this](const std::string& line) { text += line + '\n'; };
  }
};

}  // namespace palestra::test
