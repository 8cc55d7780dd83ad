#pragma once

#include "policies/onnx/observation.hpp"

namespace palestra::onnx {

/// A policy's `Graph` as nodes of a model. It computes what LibTorch's `Network` does.
class Layers {
 public:
  /// Adds the encoders and the core, with the input `state` if there is a core.
  Layers(Builder& model, const Policy& policy, const Observation& seen);

  /// One of the heads that take the features.
  Value head(const std::string& name) { return linear(name, features_); }
  /// [batch, choices, targets]
  Value target_logits(std::span<const std::uint16_t> regions);
  /// [batch], in units of reward, from the choices' head.
  Value value(const Value& head);
  /// Empty if there is no core.
  const Value& next_state() const { return next_state_; }

 private:
  Value parameter(const std::string& name);
  Value product(const Value& input, const Value& weight) {
    return model_.node("MatMul", {input, model_.transpose(weight, {1, 0})});
  }
  Value linear(const std::string& layer, const Value& input);
  Value layer_norm(const std::string& layer, const Value& input);
  Value add(const Value& one, const Value& other) { return model_.node("Add", {one, other}); }
  Value multiply(const Value& one, const Value& other) { return model_.node("Mul", {one, other}); }
  Value relu(const Value& input) { return model_.node("Relu", {input}); }

  Value first_layer(const Observation& seen);
  /// Each gives the cells' or entities' tokens, and the inputs of the field's output layer.
  std::pair<Value, Value> convolve(const Field& field, const std::string& name, const Observation& seen);
  std::pair<Value, Value> attend(const Field& field, const std::string& name, const Observation& seen);
  Value self_attention(const std::string& block, const Value& tokens, const Value& bias);
  Value recur(const Value& input, const Value& state);

  Builder& model_;
  const Policy& policy_;
  const Graph& graph_;
  std::vector<Parameter> layout_;
  Value features_;
  Value next_state_;
  Value tokens_;  ///< For a pointer.
};

}  // namespace palestra::onnx
