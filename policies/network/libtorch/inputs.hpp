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

  std::vector<at::Tensor*> tensors() { return {&dense, &hidden, &features, &reals}; }

  at::Tensor dense;     ///< [rows, dense]
  at::Tensor hidden;    ///< [rows, hidden bytes], of no width unless the rows carry them
  at::Tensor features;  ///< [3, features]: each one's row, index and weight
  at::Tensor reals;     ///< [rows, reals]
};

/// [rows, 1], staged and padded likewise.
at::Tensor stage_choices(std::span<const Action> actions, std::int64_t rows, const Device& device);

/// [3, targeted rows], staged and padded likewise: each one's row, choice and target.
at::Tensor stage_targets(const TargetedRows& targeted, const Device& device, std::int64_t least = 0);

}  // namespace palestra
