// Rows as LibTorch takes them: still bytes and indices, so that they cross to a GPU small. Includes LibTorch.
#pragma once

#include "policies/network/libtorch/device.hpp"
#include "policies/network/targeted_rows.hpp"

namespace palestra {

/// A staged matrix that holds the parts end to end, and then zeros.
template <class T>
at::Tensor stage(std::span<const std::span<const T>> parts, std::int64_t rows, std::int64_t width,
                 const Device& device) {
  at::Tensor staged = device.staging({rows, width}, c10::CppTypeToScalarType<T>::value);
  T* const first = staged.data_ptr<T>();
  T* next = first;
  for (const std::span<const T> part : parts) next = std::ranges::copy(part, next).out;
  std::fill(next, first + rows * width, T{0});
  return staged;
}

template <class T>
at::Tensor stage(const std::vector<T>& items, std::int64_t rows, std::int64_t width, const Device& device) {
  return stage<T>(std::array{std::span(items)}, rows, width, device);
}

/// A batch of observations.
struct Inputs {
  /// The parts' rows in turn, staged, and padded with zeros to at least these counts.
  explicit Inputs(std::span<const BatchView> parts, const Device& device, std::int64_t least_rows = 0,
                  std::int64_t least_features = 0);
  explicit Inputs(const BatchView& decisions) : Inputs(std::array{decisions}, Device()) {}

  /// For training: a recurrent state then flows from row to row, for up to `length` rows. `previous` has each row's
  /// predecessor, which comes before it, or -1.
  void chain(std::span<const int> previous, std::int64_t length, const Device& device);

  std::vector<at::Tensor*> tensors() { return {&dense, &hidden, &features, &reals, &states, &sequences, &places}; }

  at::Tensor dense;     ///< [rows, dense]
  at::Tensor hidden;    ///< [rows, hidden bytes], of no width unless the rows carry them
  at::Tensor features;  ///< [4, features]: each one's row, index, weight and place in its row
  at::Tensor reals;     ///< [rows, reals]
  at::Tensor states;    ///< [rows, the core's width]
  // Empty unless the rows are chained. Their sequences then lie end to end, cut into lanes of one length.
  at::Tensor sequences;  ///< [2, length, lanes]: the row, and 1 where it carries on from the step before
  at::Tensor places;     ///< [rows]: where each is, among those length × lanes
};

/// [rows, 1], staged and padded likewise.
at::Tensor stage_choices(std::span<const Action> actions, std::int64_t rows, const Device& device);

/// [3, targeted rows], staged and padded likewise: each one's row, choice and target.
at::Tensor stage_targets(const TargetedRows& targeted, const Device& device, std::int64_t least = 0);

}  // namespace palestra
