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

void repeat_row(const Matrix& row, int rows, Matrix& out) {
  out.resize(rows, row.columns());
  for (int copy = 0; copy < rows; ++copy) std::copy_n(row.start(0), row.width(), out.start(copy));
}

void first_layer(const BatchView& rows, const Matrix& table, const Matrix& bias, Terms& /*terms*/, Matrix& outputs) {
  constexpr float scale = 1.0F / full_scale;
  const auto dense = static_cast<int>(rows.dense.width);
  portable::repeat_row(bias, static_cast<int>(rows.size()), outputs);
  for (int row = 0; row < outputs.rows(); ++row) {
    for (int input = 0, before = 0; const int byte : rows.dense[row]) {
      if (byte != before) add_multiple(table, input, static_cast<float>(byte - before) * scale, outputs.start(row));
      before = byte;
      ++input;
    }
    for (const auto [index, weight] : rows.sparse[row]) {
      add_multiple(table, first_embedding_row(dense) + index, static_cast<float>(weight) * scale, outputs.start(row));
    }
  }
}

void add_product(const Matrix& left, const Matrix& right, Matrix& sums) {
  for (int row = 0; row < left.rows(); ++row) {
    for (int inner = 0; const float factor : left[row]) add_multiple(right, inner++, factor, sums.start(row));
  }
}

void layer_norm(Matrix& values, const Matrix& gain, const Matrix& bias, Normalized& /*normalized*/) {
  for (int row = 0; row < values.rows(); ++row) {
    const std::span<float> items = values[row];
    // std::reduce would add in an order, and a precision, that depend on the C++ library.
    const double mean = std::accumulate(items.begin(), items.end(), 0.0) / values.columns();
    double squares = 0;
    for (const float item : items) squares += (item - mean) * (item - mean);
    const double scale = 1 / std::sqrt(squares / values.columns() + norm_epsilon);
    for (int i = 0; float& item : items) {
      item = static_cast<float>((item - mean) * scale) * gain[0][i] + bias[0][i];
      ++i;
    }
  }
}

void relu(Matrix& values) {
  for (int row = 0; row < values.rows(); ++row) {
    for (float& item : values[row]) item = std::max(item, 0.0F);
  }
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
  static constexpr Kernels kernels{portable::first_layer, portable::repeat_row, portable::add_product,
                                   portable::layer_norm,  portable::relu,       portable::attend,
                                   portable::gru};
  return kernels;
}

}  // namespace palestra::native
