// The loss of a policy and its action-value critic in LibTorch, which finds its gradient. As in torch_loss.hpp, no
// shape depends on the data, and nothing is read back.
#pragma once

#include "learner/algorithms/torch_loss.hpp"
#include "learner/data/traces.hpp"

namespace palestra {

/// `Traces` and a step's numbers, staged for a device and padded.
struct StagedTraces {
  enum Number : std::uint8_t { per_row, entropy, target_entropy, rate, epsilon, critic_rate, critic_epsilon };

  struct Rows {
    /// Returns the room that they need.
    PaddedSizes gather(std::span<const Sample> samples);

    const Encoding* encoding;
    const PpoOptions* options;
    Traces traces{*encoding};
    TargetedRows targeted{{}, *encoding};
  };

  StagedTraces(const Rows& gathered, const SgdStep& step, const Device& device, const PaddedSizes& room);

  std::vector<at::Tensor*> tensors();
  at::Tensor operator[](Number number) const { return numbers[0][number]; }

  Inputs decisions;
  Inputs states;
  at::Tensor choice_masks;  ///< [rows, choices]
  at::Tensor choices;       ///< [rows, 1]
  at::Tensor deal_rows;     ///< [rows], and so are the next six
  at::Tensor log_probabilities;
  at::Tensor trained;
  at::Tensor importances;
  at::Tensor rewards;
  at::Tensor discounts;
  at::Tensor lambdas;
  at::Tensor targeted_rows;  ///< As `stage_targets` gives them.
  at::Tensor target_masks;
  at::Tensor numbers;
};

/// `bonus` is [choices]. The total is the sum of the two networks' losses, which share no parameter.
Loss action_value_loss(const Network& policy, const Network& magnet, const Network& critic, const StagedTraces& columns,
                       const PpoOptions& options, const at::Tensor& bonus);

}  // namespace palestra
