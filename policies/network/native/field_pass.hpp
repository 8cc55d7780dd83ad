#pragma once

#include "policies/network/native/parameters.hpp"

namespace palestra::native {

/// One field's encoder. Each kind also has a `backward`, which the small runtimes leave out, and so is not virtual.
class FieldPass {
 public:
  virtual ~FieldPass() = default;

  /// Adds the field's part of the first hidden layer to `sums`. `reals` are the rows' own, normalised.
  virtual void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) = 0;
  /// Of what it made of a cell or an entity, for a pointer: the row of `tokens` and the first column. An entity that is
  /// absent has the row -1.
  virtual std::pair<int, int> place_of(int row, int cell) const = 0;

  Matrix tokens;
  Matrix grad_tokens;  ///< What a pointer has given them, when `backward` starts.
};

inline float scaled(int byte) { return static_cast<float>(byte) * (1.0F / full_scale); }

/// An input of a dense or real field, as a network takes it.
inline float input_of(const Field& field, int input, const BatchView& rows, const Matrix& reals, int row) {
  return field.source == Field::Source::reals ? reals[row][input] : scaled(rows.dense[row][input]);
}

}  // namespace palestra::native
