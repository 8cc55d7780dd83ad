// Includes LibTorch: only for the few source files that compute with tensors.
#pragma once

#include <map>
#include <span>

#include <ATen/core/Tensor.h>

#include "policies/network/graph.hpp"
#include "policies/network/libtorch/inputs.hpp"

namespace palestra {

/// A tensor that owns a copy of the values, and back.
at::Tensor to_tensor(std::span<const float> values);
std::vector<float> to_vector(const at::Tensor& tensor);

/// Bytes, as a network takes them.
inline at::Tensor scaled(const at::Tensor& bytes) { return bytes.to(at::kFloat).mul_(1.0 / full_scale); }

/// The forward pass in LibTorch, for workers and learner alike. All parameters are views of one flat tensor, so
/// loading, averaging and optimising are each a single operation.
class Network {
 public:
  struct Output {
    at::Tensor features;  ///< [rows, last hidden layer]
    at::Tensor head;      ///< [rows, choices + 1]: the choices' logits, then the value
    /// [rows]: the value given the hidden state too, where the inputs hold that. Nothing else depends on it.
    at::Tensor informed_values;
    at::Tensor value_scale;  ///< The unit of both values, if the graph has one.
    at::Tensor states;       ///< [rows, the core's width]: after each row, if there is a core
    at::Tensor tokens;       ///< [rows, targets, width]: what a pointer scores, if there is one

    /// In units of reward.
    at::Tensor values() const {
      const at::Tensor best = informed_values.defined() ? informed_values : head.select(1, -1);
      return value_scale.defined() ? best.mul(value_scale) : best;
    }
  };

  Network(const Graph& graph, const Encoding& encoding, std::span<const float> weights,
          const Device& device = Device());

  const at::Tensor& weights() const { return weights_; }

  /// From now on `backward` adds into the flat tensor that this returns.
  at::Tensor track_gradients();

  Output forward(const Inputs& inputs) const;
  /// [targeted rows, targets]
  at::Tensor target_logits(const Output& output, const at::Tensor& targeted_rows) const;
  /// [rows, choices], for a graph that has that head.
  at::Tensor advantages(const at::Tensor& features) const { return linear("critic_advantage_head", features); }
  /// [rows, the components' outputs], likewise.
  at::Tensor components(const at::Tensor& features) const { return linear("component_head", features); }

 private:
  /// What a field's encoder gives.
  struct Encoded {
    at::Tensor tokens;   ///< [rows, cells or entities, width]
    at::Tensor summary;  ///< [rows, the inputs of its output layer]
  };

  at::Tensor first_layer(const Inputs& inputs, Output& output) const;
  at::Tensor recur(const at::Tensor& features, const Inputs& inputs) const;
  at::Tensor normalized(const at::Tensor& reals) const;
  at::Tensor layer_norm(const std::string& layer, const at::Tensor& input) const;
  // In fields.cpp. `values` are all the inputs of the field's source, as the network takes them.
  Encoded convolve(std::size_t index, const at::Tensor& values) const;
  Encoded attend(std::size_t index, const at::Tensor& values, const Inputs& inputs) const;
  const at::Tensor& parameter(const std::string& name) const { return parameters_.at(name); }
  at::Tensor linear(const std::string& layer, const at::Tensor& input) const;

  Graph graph_;
  std::vector<Parameter> layout_;
  at::Tensor weights_;
  std::map<std::string, at::Tensor> parameters_;
  at::Tensor target_regions_;
  at::Tensor plain_dense_;
  at::Tensor plain_reals_;
};

}  // namespace palestra
