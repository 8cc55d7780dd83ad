#pragma once

#include "policies/network/native/field_pass.hpp"

namespace palestra::native {

/// Attention over a set. Only the entities that are present get a row of `tokens`, so the cost follows their number.
class AttentionPass final : public FieldPass {
 public:
  /// For a field of the parameters' graph. They must outlive it.
  AttentionPass(const Parameters& parameters, std::size_t index);

  void forward(const BatchView& rows, const Matrix& reals, Matrix& sums) override;
  std::pair<int, int> place_of(int row, int cell) const override;
  void backward(const Matrix& grad_sums, Parameters& gradients);

 private:
  using Layer = Parameters::Layer;

  /// What is added to the tokens, with the values on its way.
  struct Branch {
    const Layer* norm;
    const Layer* first;
    const Layer* residual;
    bool attends;
    Matrix before;  ///< Kept only for a backward pass.
    Moments moments;
    Matrix normed;
    Matrix inner;
    Matrix mixed;
  };

  std::span<const Feature> features_of(const BatchView& rows, int row, int cell) const;
  bool is_present(const BatchView& rows, int row, int cell) const;
  void find_entities(const BatchView& rows);
  void embed(const BatchView& rows, const Matrix& reals);
  void add_branch(Branch& branch);
  float sum_scale() const;
  void pool_backward();

  const Parameters& parameters_;
  Field field_;
  Graph::Attention options_;
  const Layer* embedding_;  ///< Null unless the field is sparse.
  const Layer* input_;
  const Layer* output_;
  std::vector<Branch> branches_;
  std::vector<int> cells_;                     ///< Each entity's place in its field.
  std::vector<int> ends_;                      ///< Where each observation's entities stop.
  std::vector<std::pair<int, int>> embedded_;  ///< An entity, and a row of the embedding that it took.
  Matrix values_;
  Matrix pooled_;
  Matrix grad_inner_;
  Matrix grad_outer_;
};

}  // namespace palestra::native
