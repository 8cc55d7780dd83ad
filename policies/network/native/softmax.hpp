#pragma once

#include <cstdint>

#include "engine/rows.hpp"
#include "policies/network/native/matrix.hpp"

namespace palestra::native {

/// That of policies/sampling.hpp, for each row of a `Matrix` that has a mask. It zeroes the rest of a row's last
/// vector.
void masked_exp(Strided<float> logits, GridView<std::uint8_t> masks);

/// A masked distribution for each row. Both matrices hold 0 where the mask forbids.
struct Softmax {
  Matrix probabilities;
  Matrix logs;

  /// Takes the first `columns` of the logits, and a mask of that width for each row.
  void compute(const Matrix& logits, std::span<const std::uint8_t> masks, int columns);
};

/// A loss on each row's distribution p, of which one entry was picked:
///
///     g × log p[pick] − entropy × H(p) + magnet × KL(p ‖ anchor) + Σ costs × p
struct Objective {
  std::span<const std::uint16_t> picks;           ///< [rows]
  std::span<const float> grad_log_probabilities;  ///< [rows]: g
  float entropy = 0;
  float magnet = 0;
  const Softmax* anchor = nullptr;
  const Matrix* costs = nullptr;   ///< One row.
  std::span<const float> weights;  ///< [rows], or empty for 1: of all that a row adds.
};

/// Summed over the rows.
struct Spread {
  double entropy = 0;
  double divergence = 0;  ///< From the anchor.
};

/// Writes the objective's gradient over the logits, whose other columns become 0.
Spread softmax_backward(const Softmax& softmax, const Objective& objective, Matrix& logits);

}  // namespace palestra::native
