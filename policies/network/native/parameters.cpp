#include "policies/network/native/parameters.hpp"

#include <stdexcept>

namespace palestra::native {

Parameters::Parameters(const Kernels& its_kernels, Graph its_graph, const Encoding& encoding, Use its_use)
    : kernels(its_kernels),
      use(its_use),
      graph(std::move(its_graph)),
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
  table = Matrix(dense_ + graph.encoder.sparse, graph.encoder.hidden.front());
  for (const auto& [name, shape, offset, size] : graph.parameters()) {
    if (name.starts_with("normalization.")) continue;
    const auto inner = static_cast<int>(shape.back());
    const auto outer = static_cast<int>(shape.size() == 1 ? 1 : shape.front());
    const auto slice = [&](Matrix& matrix, bool transposed, bool is_factor) {
      matrix = transposed ? Matrix(inner, outer) : Matrix(outer, inner);
      slices_.push_back({&matrix, 0, matrix.rows(), offset, transposed, is_factor});
    };
    if (name == "hidden.0.weight") {
      slices_.push_back({&table, 0, dense_, offset, true});
    } else if (name == "sparse_embedding") {
      slices_.push_back({&table, dense_, outer, offset, false});
    } else if (name.ends_with("embedding")) {
      Layer& owner = named_[name];
      owner.name = name;
      slice(name == "choice_embedding" ? choice_embedding : owner.weight, false, false);
    } else {
      const std::string own = name.substr(0, name.rfind('.'));
      Layer& owner = layer(own);
      owner.name = own;
      slice(name.ends_with("bias") ? owner.bias : owner.weight, shape.size() == 2, shape.size() == 2);
      if (use == Use::both_ways && shape.size() == 2) slice(owner.transposed_weight, false, true);
    }
  }
}

Parameters::Layer& Parameters::layer(const std::string& name) {
  if (name.starts_with("norm.") || name.starts_with("hidden.")) {
    return (name.starts_with("norm") ? norms : hidden).at(std::stoul(name.substr(name.find('.') + 1)));
  }
  for (const auto& [own, member] : {std::pair<std::string_view, Layer*>{"head", &head},
                                    {"reals", &reals},
                                    {"component_head", &component_head},
                                    {"target_hidden", &target_hidden},
                                    {"target_head", &target_head},
                                    {"region_head", &region_head},
                                    {"critic_hidden", &critic_hidden},
                                    {"critic_head", &critic_head},
                                    {"critic_advantage_head", &advantage_head}}) {
    if (name == own) return *member;
  }
  return named_[name];
}

void Parameters::load(std::span<const float> flat) {
  if (std::ssize(flat) != size_) throw std::invalid_argument("the weights do not fit the network");
  for (const auto& [matrix, first_row, rows, offset, transposed, is_factor] : slices_) {
    const int columns = matrix->columns();
    const Strided<const float> from{flat.data() + offset, transposed ? rows : columns};
    const Strided<float> to{matrix->start(first_row), matrix->stride()};
    if (transposed) kernels.transpose(from, columns, rows, to);
    for (int row = 0; !transposed && row < rows; ++row) std::copy_n(from[row], columns, to[row]);
    // Packing leaves numbers where the padding was.
    for (int row = 0; kernels.pack != nullptr && row < rows; ++row)
      std::fill(to[row] + columns, to[row] + matrix->width(), 0);
    if (is_factor && kernels.pack != nullptr) kernels.pack(*matrix);
  }
  const Normalization statistics(flat, real_scales.size(), scaled_value_);
  for (std::size_t i = 0; i < real_scales.size(); ++i) {
    real_shifts[i] = statistics.active[i] > 0 ? statistics.means[i] : 0;
    real_scales[i] = statistics.active[i] > 0 ? 1 / (statistics.deviations[i] + decltype(statistics)::epsilon) : 1;
  }
  if (scaled_value_) value_scale = statistics.value_scale[0];
  // The first layer wants, for each dense input, the sum of the weights from there on: see terms.hpp.
  Matrix& table = hidden.front().weight;
  for (int row = dense_ - 1; row > 0; --row) add(table[row], table[row - 1]);
  if (kernels.pack_table != nullptr) kernels.pack_table(table);
}

void Parameters::move_gradients_to(std::span<float> flat) {
  Matrix& grad_table = hidden.front().weight;
  for (int row = 1; row < dense_; ++row) add(grad_table[row - 1], grad_table[row]);
  for (const auto& [matrix, first_row, rows, offset, transposed, is_factor] : slices_) {
    const int columns = matrix->columns();
    const Strided<float> from{matrix->start(first_row), matrix->stride()};
    const Strided<float> to{flat.data() + offset, transposed ? rows : columns};
    if (transposed) kernels.transpose({from.first, from.stride}, rows, columns, to);
    for (int row = 0; row < rows; ++row) {
      if (!transposed) std::copy_n(from[row], columns, to[row]);
      std::fill_n(from[row], matrix->width(), 0);
    }
  }
}

}  // namespace palestra::native
