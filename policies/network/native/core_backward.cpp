#include <ranges>

#include "policies/network/native/backward.hpp"
#include "policies/network/native/core_pass.hpp"

namespace palestra::native {

void CorePass::backward(const Matrix& inputs, Parameters& gradients, Matrix& grad_states) {
  const Parameters::Layer& recurrent = parameters_.named("core.state");
  const int size = inputs.columns();
  before_.resize(inputs.rows(), size);
  from_states_.resize(inputs.rows(), from_inputs_.columns());
  grad_carried_.resize(inputs.rows(), size);
  for (int row = 0; row < inputs.rows(); ++row) copy_row(grad_states, row, grad_carried_, row);

  for (Step& step : std::views::reverse(steps_)) {
    of_step_.resize(step.before.rows(), size);
    for (int i = 0; const int row : step.rows) copy_row(grad_carried_, row, of_step_, i++);
    gru_backward(step.from_inputs, step.from_states, step.before, of_step_);
    if (&step != &steps_.front())
      parameters_.kernels.product(step.from_states, recurrent.transposed_weight, {.adds = true}, of_step_);
    for (int i = 0; const int row : step.rows) {
      if (previous_[row] >= 0) add(of_step_[i], grad_carried_[previous_[row]]);
      copy_row(step.before, i, before_, row);
      copy_row(step.from_inputs, i, from_inputs_, row);
      copy_row(step.from_states, i++, from_states_, row);
    }
  }
  add_gradients(recurrent, before_, from_states_, gradients);
  linear_backward(parameters_.named("core.input"), inputs, from_inputs_, gradients, {.adds = true, .gate = &inputs},
                  grad_states);
}

}  // namespace palestra::native
