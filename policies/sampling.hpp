#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "engine/random.hpp"

namespace palestra {

struct Draw {
  std::uint16_t index;
  float log_probability;
  float ratio = 1;  ///< Of its probability without exploration to that with it.
};

/// The masked softmax, less its division: turns the logits into weights, which are 0 where `mask` forbids, and returns
/// their sum.
double masked_exp(std::span<float> logits, std::span<const std::uint8_t> mask);

/// Draws by such weights. A plain loop: LibTorch's softmax and multinomial would halve the rate of inference.
Draw sample_weights(std::span<const float> weights, Random& random);
/// Likewise, but that share of the draws is uniform over the mask.
Draw sample_exploring(std::span<const float> weights, std::span<const std::uint8_t> mask, float share, Random& random);
/// `masked_exp`, and then `sample_weights`.
Draw sample_masked(std::span<float> logits, std::span<const std::uint8_t> mask, Random& random);

/// A continuous component of an action, from its two outputs.
struct Normal {
  static constexpr float least_log_deviation = -5;
  static constexpr float most_log_deviation = 2;
  static constexpr float half_log_two_pi = 0.918938533F;

  Normal(float first, float second)
      : mean(first), log_deviation(std::clamp(second, least_log_deviation, most_log_deviation)) {}

  float standard_score(float value) const { return (value - mean) * std::exp(-log_deviation); }
  float log_density(float value) const {
    const float score = standard_score(value);
    return -score * score / 2 - log_deviation - half_log_two_pi;
  }
  float sample(Random& random) const;

  float mean;
  float log_deviation;
};

}  // namespace palestra
