// The distribution of an action that is a vector, for one row: independent components, each a masked softmax or a
// normal.
#pragma once

#include "engine/batch.hpp"

namespace palestra::native {

struct ComponentTerms {
  float log_probability = 0;
  float entropy = 0;
};

/// Of the row's action, given the network's outputs for that row.
ComponentTerms component_terms(const Encoding& encoding, const BatchView& rows, std::size_t row,
                               std::span<const float> outputs);

/// Overwrites the outputs with the gradient of a loss, given its gradient in each of those terms.
void components_backward(const Encoding& encoding, const BatchView& rows, std::size_t row, ComponentTerms gradients,
                         std::span<float> outputs);

}  // namespace palestra::native
