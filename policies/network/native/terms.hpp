// The first layer's inputs, as the terms of a short sum of rows of one table.
//
// Observations are mostly long stretches of equal bytes: zeros, and the ones of thermometer codes. Summation by parts
// turns Σ x[i] × W[i] into Σ (x[i] − x[i − 1]) × (W[i] + W[i + 1] + …), which has a term only where the bytes change.
// Truco's 209 inputs come to about 24 terms. Sparse features are further terms, over the rows after the dense inputs'.
#pragma once

#include "engine/batch.hpp"

namespace palestra::native {

/// Those of a batch of observations.
struct Terms {
  /// With `in_bytes`, a feature whose weight is over 255 has several terms, so that each factor is exact in any format.
  void find(const BatchView& rows, bool in_bytes);

  std::vector<std::int32_t> indices;  ///< Of rows in the table.
  std::vector<float> factors;         ///< Whole numbers, of which `full_scale` stands for 1.
  std::vector<std::size_t> starts;    ///< [observations + 1]
  std::vector<std::uint8_t> padded;   ///< Scratch: the dense rows, with room at both ends.
};

/// The terms by their row of the table, so that its gradient can be summed in registers.
struct TermsByIndex {
  struct Term {
    int offset;  ///< Its observation times the stride.
    float factor;
  };

  void sort(const Terms& terms, int table_rows, std::ptrdiff_t stride);

  std::vector<Term> sorted;
  std::vector<int> ends;  ///< By index.
  std::vector<int> used;  ///< The indices that have a term.
};

}  // namespace palestra::native
