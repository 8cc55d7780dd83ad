#pragma once

#include <memory>

#include "policies/network/native/core_pass.hpp"
#include "policies/network/native/field_pass.hpp"
#include "policies/network/targeted_rows.hpp"

namespace palestra::native {

/// The native forward and backward pass. It computes what LibTorch's `Network` does. Its memory is
/// kept from one batch to the next.
class Pass {
 public:
  /// The parameters must outlive it, and may change between batches.
  explicit Pass(const Parameters& parameters);

  void forward(const BatchView& rows, Sequences sequences = {});
  /// Goes on to the targets' logits.
  void forward_targets(const TargetedRows& targeted);
  /// And to the advantages.
  void forward_advantages() { parameters_.linear(parameters_.advantage_head, features(), advantages_); }

  Matrix& head() { return head_; }                ///< [rows, choices + 1]: the choices' logits, then the value
  Matrix& targets() { return targets_; }          ///< [targeted rows, targets]
  Matrix& corrections() { return corrections_; }  ///< [rows, 1] if the rows carry the hidden state, or else no rows
  Matrix& advantages() { return advantages_; }    ///< [rows, choices], or no rows
  Matrix& components() { return components_; }    ///< [rows, the components' outputs], or no rows
  Matrix& states() { return core_.states(); }     ///< [rows, the core's width], or no rows

  /// In units of `value_scale`, as the correction is.
  float value(int row) const { return head_[row].back(); }
  /// What the hidden state adds to the value.
  float correction(int row) const { return corrections_.rows() > 0 ? corrections_[row][0] : 0; }

  float value_scale() const { return parameters_.value_scale; }

  /// Once those outputs have been overwritten with their gradients, adds the parameters' to `gradients`. It needs
  /// parameters for use both ways, and the rows of the last `forward`.
  void backward(const BatchView& rows, const TargetedRows& targeted, Parameters& gradients);

 private:
  struct Hidden {
    Matrix sums;  ///< Before a norm. Kept only for a backward pass.
    Moments moments;
    Matrix outputs;
  };

  bool has_core() const { return parameters_.graph.core == Graph::Core::gru; }
  const Matrix& features() const { return has_core() ? with_states_ : hidden_.back().outputs; }
  /// The reals that are in no field.
  const Matrix& plain_reals() const { return fields_.empty() ? reals_ : plain_reals_; }
  void forward_first(const BatchView& rows, bool relu, Matrix& sums);
  void normalize_reals(const BatchView& rows);
  void add_pointer(const TargetedRows& targeted);
  void forward_critic(const BatchView& rows);
  void heads_backward(const TargetedRows& targeted, Parameters& gradients);
  void critic_backward(Parameters& gradients);
  void targets_backward(const TargetedRows& targeted, Parameters& gradients);
  void pointer_backward(const TargetedRows& targeted, Parameters& gradients);
  void first_backward(const BatchView& rows, Parameters& gradients);

  const Parameters& parameters_;
  Terms terms_;
  std::vector<std::unique_ptr<FieldPass>> fields_;
  Grid<std::uint8_t> plain_dense_;
  Matrix plain_reals_;
  std::vector<Hidden> hidden_;
  CorePass core_;
  Matrix with_states_;
  Matrix queries_;
  Matrix head_;
  Matrix critic_inputs_;
  Matrix critic_outputs_;
  Matrix corrections_;
  Matrix advantages_;
  Matrix reals_;  ///< Normalised.
  Matrix components_;
  Matrix target_inputs_;
  Matrix target_outputs_;
  Matrix targets_;
  Matrix regions_;
  // In the backward pass: the gradients of the hidden layer in hand, and two for the layers beside it.
  Matrix grad_features_;
  Matrix grad_outputs_;
  Matrix grad_inputs_;
};

}  // namespace palestra::native
