#pragma once

#include <cstdint>
#include <span>

#include "engine/random.hpp"

namespace palestra {

struct Draw {
  std::uint16_t index;
  float log_probability;
};

/// Draws from the softmax of the logits that `mask` allows, and leaves their unnormalised probabilities in `logits`.
/// A plain loop: LibTorch's softmax and multinomial would halve the rate of inference.
Draw sample_masked(std::span<float> logits, std::span<const std::uint8_t> mask, Random& random);

}  // namespace palestra
