// The loss in LibTorch, which finds its gradient. Only for torch_train_step.cpp and the tests.
//
// No shape depends on the data, and nothing is read back, so on a GPU it can all be captured as one graph.
#pragma once

#include "learner/algorithms/train_step.hpp"
#include "learner/data/minibatch.hpp"
#include "policies/network/libtorch/network.hpp"

namespace palestra {

/// The sizes that a minibatch is padded to.
struct PaddedSizes {
  std::int64_t rows = 0;
  std::int64_t features = 0;
  std::int64_t targeted_rows = 0;
  std::int64_t state_rows = 0;  ///< An action-value critic's, which are no fewer than `rows`.

  /// Makes room for these, with some to spare, so that it soon stops growing.
  void grow(const PaddedSizes& needed);
  bool operator==(const PaddedSizes&) const = default;
};

/// All that a step reads, staged for a device. A row of padding has a mask that allows nothing.
struct StagedMinibatch {
  enum Number : std::uint8_t { per_row, advantage_mean, advantage_scale, entropy, target_entropy, rate, epsilon };

  struct Rows {
    /// Returns the room that they need.
    PaddedSizes gather(std::span<const Sample> samples);

    const Encoding* encoding;
    int sequence;
    Minibatch minibatch{Batch(*encoding)};
    TargetedRows targeted{{}, *encoding};
  };

  StagedMinibatch(const Rows& gathered, const SgdStep& step, const Device& device, const PaddedSizes& room);

  std::vector<at::Tensor*> tensors();
  at::Tensor operator[](Number number) const { return numbers[0][number]; }

  Inputs inputs;
  at::Tensor choice_masks;  ///< [rows, choices]
  at::Tensor choices;       ///< [rows, 1], and so are the next three
  at::Tensor log_probabilities;
  at::Tensor advantages;
  at::Tensor returns;
  at::Tensor targeted_rows;                    ///< As `stage_targets` gives them.
  at::Tensor target_masks;                     ///< [targeted rows, targets]
  std::vector<std::uint16_t> component_sizes;  ///< The encoding's.
  at::Tensor components;                       ///< [rows, components]
  at::Tensor component_masks;                  ///< [rows, their outputs]
  at::Tensor numbers;  ///< Whatever changes from step to step, which a graph would otherwise freeze.
};

struct Loss {
  at::Tensor total;
  /// `LossSums` as a vector, in the order of `LossSums::all`, with no gradient norm yet.
  at::Tensor sums;
};

/// `average` is the network that the magnet pulls toward.
Loss loss_of(const Network& network, const Network& average, const StagedMinibatch& columns, const LossOptions& options,
             Collective& ranks);

}  // namespace palestra
