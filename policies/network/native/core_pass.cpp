#include "policies/network/native/core_pass.hpp"

#include <stdexcept>

namespace palestra::native {

void CorePass::forward(const Matrix& inputs, GridView<float> stored, Sequences sequences) {
  const int size = inputs.columns();
  if (std::ssize(stored.items) != std::int64_t{inputs.rows()} * size)
    throw std::logic_error("the rows lack their recurrent states");
  states_.zeros(inputs.rows(), size);
  for (int row = 0; row < inputs.rows(); ++row) std::ranges::copy(stored[row], states_.start(row));
  const Parameters::Layer& recurrent = parameters_.named("core.state");
  parameters_.linear(parameters_.named("core.input"), inputs, from_inputs_);
  if (sequences.previous.empty()) {
    parameters_.linear(recurrent, states_, from_states_);
    return parameters_.kernels.gru(from_inputs_, from_states_, states_);
  }

  cut(sequences);
  for (auto& [rows, before, from_inputs, from_states] : steps_) {
    const auto count = static_cast<int>(rows.size());
    before.resize(count, size);
    of_step_.resize(count, size);
    from_inputs.resize(count, from_inputs_.columns());
    for (int i = 0; const int row : rows) {
      copy_row(states_, previous_[row] < 0 ? row : previous_[row], before, i);
      copy_row(before, i, of_step_, i);
      copy_row(from_inputs_, row, from_inputs, i++);
    }
    parameters_.linear(recurrent, before, from_states);
    parameters_.kernels.gru(from_inputs, from_states, of_step_);
    for (int i = 0; const int row : rows) copy_row(of_step_, i++, states_, row);
  }
}

void CorePass::cut(Sequences sequences) {
  const auto& [previous, length] = sequences;
  std::vector<int> next(previous.size(), -1);
  for (int row = 0; row < std::ssize(previous); ++row) {
    if (previous[row] >= 0) next[previous[row]] = row;
  }
  previous_.assign(previous.begin(), previous.end());
  for (Step& step : steps_) step.rows.clear();
  for (int first = 0, laid = 0; first < std::ssize(previous); ++first) {
    for (int row = first, depth = 0; previous[first] < 0 && row >= 0; row = next[row], ++depth) {
      if (laid++ % length == 0) depth = 0;
      if (depth == 0) previous_[row] = -1;
      if (depth == std::ssize(steps_)) steps_.emplace_back();
      steps_[depth].rows.push_back(row);
    }
  }
}

}  // namespace palestra::native
