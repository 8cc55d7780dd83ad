#include "policies/network/native/parameters.hpp"

#include <stdexcept>

#include "policies/network/native/first_layer.hpp"

namespace palestra::native {

Parameters::Parameters(Graph its_graph, const Encoding& encoding, Use use)
    : graph(std::move(its_graph)),
      plain_dense(graph.encoder.plain(Field::Source::dense)),
      plain_reals(graph.encoder.plain(Field::Source::reals)),
      target_regions(graph.heads.regions > 0 ? encoding.target_regions : std::vector<std::uint16_t>()),
      hidden(graph.encoder.hidden.size()),
      norms(graph.encoder.layer_norm ? hidden.size() : 0),
      real_shifts(graph.encoder.reals),
      real_scales(graph.encoder.reals),
      size_(graph.weight_count()),
      dense_(static_cast<int>(plain_dense.size())),
      scaled_value_(graph.heads.scaled_value) {
  Matrix& table = hidden.front().weight;
  table = Matrix(first_embedding_row(dense_) + graph.encoder.sparse, graph.encoder.hidden.front());
  for (const auto& [name, shape, offset, size] : graph.parameters()) {
    if (name.starts_with("normalization.")) continue;
    const auto inner = static_cast<int>(shape.back());
    const auto outer = static_cast<int>(shape.size() == 1 ? 1 : shape.front());
    const auto slice = [&](Matrix& matrix, bool transposed) {
      matrix = transposed ? Matrix(inner, outer) : Matrix(outer, inner);
      slices_.push_back({&matrix, 0, matrix.rows(), offset, transposed});
    };
    if (name == "hidden.0.weight") {
      slices_.push_back({&table, 0, dense_, offset, true});
    } else if (name == "sparse_embedding") {
      slices_.push_back({&table, first_embedding_row(dense_), outer, offset, false});
    } else if (name.ends_with("embedding")) {
      slice(name == "choice_embedding" ? choice_embedding : named_[name].weight, false);
    } else {
      Layer& owner = layer(name.substr(0, name.rfind('.')));
      slice(name.ends_with("bias") ? owner.bias : owner.weight, shape.size() == 2);
      if (use == Use::both_ways && shape.size() == 2) slice(owner.transposed_weight, false);
    }
  }
}

Parameters::Layer& Parameters::layer(const std::string& name) {
  if (name.starts_with("norm.") || name.starts_with("hidden.")) {
    return (name.starts_with("norm") ? norms : hidden).at(std::stoul(name.substr(name.find('.') + 1)));
  }
  const std::map<std::string, Layer*> layers = {{"head", &head},
                                                {"reals", &reals},
                                                {"component_head", &component_head},
                                                {"target_hidden", &target_hidden},
                                                {"target_head", &target_head},
                                                {"region_head", &region_head},
                                                {"critic_hidden", &critic_hidden},
                                                {"critic_head", &critic_head},
                                                {"critic_advantage_head", &advantage_head}};
  return layers.contains(name) ? *layers.at(name) : named_[name];
}

/// Calls the visitor with each entry and its twin in the flat vector.
void Parameters::visit(const Slice& slice, auto* flat, const auto& visitor) {
  const std::ptrdiff_t rows = slice.rows;
  const std::ptrdiff_t columns = slice.matrix->columns();
  // To transpose, a line of columns at a time, so that neither side is fetched twice.
  const std::ptrdiff_t stripe = slice.transposed ? Matrix::line : columns;
  for (std::ptrdiff_t first = 0; first < columns; first += stripe) {
    const std::ptrdiff_t end = std::min(first + stripe, columns);
    for (int row = 0; row < rows; ++row) {
      float* entries = slice.matrix->start(slice.first_row + row);
      for (std::ptrdiff_t column = first; column < end; ++column)
        visitor(entries[column],
                flat[slice.offset + (slice.transposed ? column * rows + row : row * columns + column)]);
    }
  }
}

void Parameters::load(std::span<const float> flat) {
  if (std::ssize(flat) != size_) throw std::invalid_argument("the weights do not fit the network");
  for (const Slice& slice : slices_) visit(slice, flat.data(), [](float& entry, float value) { entry = value; });
  const Normalization statistics(flat, real_scales.size(), scaled_value_);
  for (std::size_t i = 0; i < real_scales.size(); ++i) {
    real_shifts[i] = statistics.active[i] > 0 ? statistics.means[i] : 0;
    real_scales[i] = statistics.active[i] > 0 ? 1 / (statistics.deviations[i] + decltype(statistics)::epsilon) : 1;
  }
  if (scaled_value_) value_scale = statistics.value_scale[0];
  // The first layer wants, for each dense input, the sum of the weights from there on: see first_layer.hpp.
  Matrix& table = hidden.front().weight;
  for (int row = dense_ - 1; row > 0; --row) add(table[row], table[row - 1]);
}

void Parameters::move_gradients_to(std::span<float> flat) {
  Matrix& grad_table = hidden.front().weight;
  for (int row = 1; row < dense_; ++row) add(grad_table[row - 1], grad_table[row]);
  for (const Slice& slice : slices_) visit(slice, flat.data(), [](float entry, float& value) { value = entry; });
  for (const Slice& slice : slices_) slice.matrix->clear();
}

}  // namespace palestra::native
