#pragma once

#include "policies/network/native/parameters.hpp"

namespace palestra::native {

/// How recurrent states flow among a batch's rows in training. They are cut as LibTorch's `Inputs::chain` cuts them.
struct Sequences {
  std::span<const int> previous;  ///< The row that each follows, or -1. Empty if each starts from its stored state.
  int length = 1;
};

/// The GRU, over the first rows of all the sequences together, then the second rows, and so on.
class CorePass {
 public:
  explicit CorePass(const Parameters& parameters) : parameters_(parameters) {}

  void forward(const Matrix& inputs, GridView<float> stored, Sequences sequences);
  /// After each row.
  Matrix& states() { return states_; }

  /// After a `forward` with sequences. It takes the gradients of the inputs plus the states, and leaves those of the
  /// inputs, before their ReLU.
  void backward(const Matrix& inputs, Parameters& gradients, Matrix& grad_states);

 private:
  /// The rows that are equally far into their sequences.
  struct Step {
    std::vector<int> rows;
    Matrix before;
    Matrix from_inputs;
    Matrix from_states;
  };

  void cut(Sequences sequences);

  const Parameters& parameters_;
  std::vector<Step> steps_;
  std::vector<int> previous_;  ///< As cut.
  Matrix states_;
  // By row. The backward pass gathers the steps' states and gradients into these.
  Matrix from_inputs_;
  Matrix from_states_;
  Matrix before_;
  Matrix grad_carried_;
  Matrix of_step_;
};

}  // namespace palestra::native
