#include <cmath>
#include <numeric>

#include "policies/network/native/kernels.hpp"

namespace palestra::native {
namespace portable {
namespace {

/// Most inputs of every layer are zero, so skipping them gains more than batching would.
void add_multiple(const Matrix& matrix, int row, float factor, float* sums) {
  if (factor == 0) return;
  const float* items = matrix.start(row);
  for (int i = 0, width = matrix.width(); i < width; ++i) sums[i] += factor * items[i];
}

void transpose(Strided<const float> from, int rows, int columns, Strided<float> to) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) to[column][row] = from[row][column];
  }
}

void relu(Matrix& values) {
  for (int row = 0; row < values.rows(); ++row) {
    for (float& item : values[row]) item = std::max(item, 0.0F);
  }
}

void first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, bool relu, Terms& /*terms*/,
                 Matrix& outputs) {
  constexpr float scale = 1.0F / full_scale;
  const auto dense = static_cast<int>(rows.dense.width);
  outputs.resize(static_cast<int>(rows.size()), bias.columns());
  for (int row = 0; row < outputs.rows(); ++row) {
    copy_row(bias, 0, outputs, row);
    for (int input = 0, before = 0; const int byte : rows.dense[row]) {
      if (byte != before) add_multiple(table, input, static_cast<float>(byte - before) * scale, outputs.start(row));
      before = byte;
      ++input;
    }
    for (const auto [index, weight] : rows.sparse[row])
      add_multiple(table, dense + index, static_cast<float>(weight) * scale, outputs.start(row));
  }
  if (relu) portable::relu(outputs);
}

void product(const Matrix& left, const Matrix& weight, const Fused& fused, Matrix& out) {
  if (!fused.adds) out.zeros(left.rows(), weight.columns());
  for (int row = 0; row < left.rows(); ++row) {
    if (fused.bias != nullptr) copy_row(*fused.bias, 0, out, row);
    for (int inner = 0; const float factor : left[row]) add_multiple(weight, inner++, factor, out.start(row));
  }
  if (fused.relu) portable::relu(out);
}

void layer_norm(const Matrix& inputs, const Matrix& gain, const Matrix& bias, bool relu, Moments& /*moments*/,
                Matrix& outputs) {
  if (&outputs != &inputs) outputs = inputs;
  for (int row = 0; row < outputs.rows(); ++row) {
    const std::span<float> items = outputs[row];
    // std::reduce would add in an order, and a precision, that depend on the C++ library.
    const double mean = std::accumulate(items.begin(), items.end(), 0.0) / outputs.columns();
    double squares = 0;
    for (const float item : items) squares += (item - mean) * (item - mean);
    const double scale = 1 / std::sqrt(squares / outputs.columns() + norm_epsilon);
    for (int i = 0; float& item : items) {
      item = static_cast<float>((item - mean) * scale) * gain[0][i] + bias[0][i];
      ++i;
    }
  }
  if (relu) portable::relu(outputs);
}

void attend_from(const Matrix& inputs, int query, std::pair<int, int> set, int column, std::span<float> mixed) {
  const int width = inputs.columns() / 3;
  const float* asked = inputs.start(query) + column;
  std::vector<float> weights;
  for (int row = set.first; row < set.second; ++row) {
    const float product = std::inner_product(asked, asked + mixed.size(), inputs.start(row) + width + column, 0.0F);
    weights.push_back(product / std::sqrt(static_cast<float>(mixed.size())));
  }
  const float highest = std::ranges::max(weights);
  for (float& weight : weights) weight = std::exp(weight - highest);
  const float sum = std::accumulate(weights.begin(), weights.end(), 0.0F);
  for (int row = set.first; const float weight : weights) {
    const std::span<const float> value = inputs[row++].last(width).subspan(column);
    for (std::size_t k = 0; k < mixed.size(); ++k) mixed[k] += weight / sum * value[k];
  }
}

void attend(const Matrix& inputs, std::span<const int> ends, int heads, Matrix& outputs) {
  outputs.zeros(inputs.rows(), inputs.columns() / 3);
  const int size = outputs.columns() / heads;
  for (int first = 0; const int end : ends) {
    for (int row = first; row < end; ++row) {
      for (int column = 0; column < outputs.columns(); column += size)
        attend_from(inputs, row, {first, end}, column, outputs[row].subspan(column, size));
    }
    first = end;
  }
}

void gru(const Matrix& from_inputs, const Matrix& from_states, Matrix& states) {
  const int size = states.columns();
  for (int row = 0; row < states.rows(); ++row) {
    const auto gate = [&](int i) { return 1 / (1 + std::exp(-from_inputs[row][i] - from_states[row][i])); };
    for (int i = 0; i < size; ++i) {
      const float candidate = std::tanh(from_inputs[row][2 * size + i] + gate(i) * from_states[row][2 * size + i]);
      states[row][i] = candidate + gate(size + i) * (states[row][i] - candidate);
    }
  }
}

}  // namespace
}  // namespace portable

const Kernels& portable_kernels() {
  static constexpr Kernels kernels{.products = "float32",
                                   .transpose = portable::transpose,
                                   .first_layer = portable::first_layer,
                                   .product = portable::product,
                                   .layer_norm = portable::layer_norm,
                                   .relu = portable::relu,
                                   .attend = portable::attend,
                                   .gru = portable::gru};
  return kernels;
}

}  // namespace palestra::native
