#pragma once

#include <map>

#include "policies/network/graph.hpp"
#include "policies/network/native/kernels.hpp"

namespace palestra::native {

/// A network's weights as some kernels want them, or their gradients in float32. A part that the network lacks is
/// empty.
class Parameters {
 public:
  struct Layer {
    Matrix weight;  ///< [inputs, outputs], so that an input of zero skips a row. For a norm, one row of gains.
    Matrix bias;    ///< One row.
    Matrix transposed_weight;  ///< [outputs, inputs], for the backward pass.
    std::string name;
  };
  enum class Use : std::uint8_t { forward, both_ways };

  Parameters(const Kernels& its_kernels, Graph its_graph, const Encoding& encoding, Use its_use = Use::forward);
  Parameters(const Parameters&) = delete;
  Parameters& operator=(const Parameters&) = delete;

  /// From the flat vector of `Graph::parameters`.
  void load(std::span<const float> flat);
  /// Into such a vector, leaving zeros here.
  void move_gradients_to(std::span<float> flat);

  /// One of a field's encoder, of the core, or the pointer. An embedding is its `weight`, with a row for each index.
  const Layer& named(const std::string& name) const { return named_.at(name); }
  /// Among gradients, that of a layer of the weights.
  Layer& of(const Layer& weights) { return layer(weights.name); }

  void linear(const Layer& layer, const Matrix& inputs, Matrix& outputs, bool relu = false) const {
    kernels.product(inputs, layer.weight, {.bias = &layer.bias, .relu = relu}, outputs);
  }
  void add_product(const Matrix& inputs, const Layer& layer, Matrix& sums) const {
    kernels.product(inputs, layer.weight, {.adds = true}, sums);
  }

  const Kernels& kernels;
  Use use;
  Graph graph;
  std::vector<int> plain_dense;
  std::vector<int> plain_reals;
  std::vector<std::uint16_t> target_regions;  ///< The encoding's, if the graph has regions.
  Matrix choice_embedding;
  std::vector<Layer> hidden;  ///< The first one's weight is the table of terms.hpp.
  std::vector<Layer> norms;
  Layer head;
  Layer target_hidden;
  Layer target_head;
  Layer region_head;
  Layer critic_hidden;
  Layer critic_head;
  Layer advantage_head;
  Layer component_head;
  Layer reals;  ///< It has no bias.
  // The graph's `Normalization`, ready to apply.
  std::vector<float> real_shifts;
  std::vector<float> real_scales;
  float value_scale = 1;

 private:
  /// Some rows of a matrix, and where they lie in the flat vector.
  struct Slice {
    Matrix* matrix;
    int first_row;
    int rows;
    std::int64_t offset;
    bool transposed;
    bool is_factor = false;  ///< Of a product, and so packed.
  };

  Layer& layer(const std::string& name);

  std::map<std::string, Layer> named_;
  std::vector<Slice> slices_;
  std::int64_t size_;
  int dense_;
  bool scaled_value_;
};

}  // namespace palestra::native
