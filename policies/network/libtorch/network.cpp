#include "policies/network/libtorch/network.hpp"

#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros_like.h>

#include "core/text.hpp"

namespace palestra {

at::Tensor to_tensor(std::span<const float> values) {
  return at::tensor(at::ArrayRef<float>(values.data(), values.size()), at::kFloat);
}

std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor packed = tensor.cpu().contiguous();
  return {packed.const_data_ptr<float>(), packed.const_data_ptr<float>() + packed.numel()};
}

Network::Network(const Graph& graph, const Encoding& encoding, std::span<const float> weights, const Device& device)
    : graph_(graph), layout_(graph.parameters()) {
  if (std::ssize(weights) != graph.weight_count()) throw std::invalid_argument("the weights do not fit the network");
  const auto on_device = device.enter();
  weights_ = to_tensor(weights).to(device.place());
  for (const Parameter& parameter : layout_) {
    parameters_[parameter.name] = weights_.narrow(0, parameter.offset, parameter.size).view(parameter.shape).detach();
  }
  const auto indices = [&](const auto& list) {
    return at::tensor(std::vector<std::int64_t>(list.begin(), list.end()), at::kLong).to(device.place());
  };
  target_regions_ = indices(encoding.target_regions);
  if (graph.encoder.fields.empty()) return;
  plain_dense_ = indices(graph.encoder.plain(Field::Source::dense));
  plain_reals_ = indices(graph.encoder.plain(Field::Source::reals));
}

at::Tensor Network::track_gradients() {
  at::Tensor gradients = at::zeros_like(weights_);
  for (const Parameter& parameter : layout_) {
    const at::Tensor& leaf = parameters_.at(parameter.name).requires_grad_(true);
    leaf.mutable_grad() = gradients.narrow(0, parameter.offset, parameter.size).view(parameter.shape);
  }
  return gradients;
}

at::Tensor Network::first_layer(const Inputs& inputs, Output& output) const {
  const Graph::Encoder& encoder = graph_.encoder;
  const auto plain = [](const at::Tensor& all, const at::Tensor& some) {
    return some.defined() ? all.index_select(1, some) : all;
  };
  const at::Tensor dense = scaled(inputs.dense);
  const at::Tensor reals = encoder.reals > 0 ? normalized(inputs.reals) : inputs.reals;
  at::Tensor sums = linear("hidden.0", plain(dense, plain_dense_));
  if (const at::Tensor& sparse = inputs.features; sparse.numel() > 0) {
    const at::Tensor terms =
        parameter("sparse_embedding").index_select(0, sparse[1]).mul(scaled(sparse[2]).unsqueeze(1));
    sums = sums.index_add(0, sparse[0].to(at::kLong), terms);
  }
  if (parameters_.contains("reals.weight"))
    sums = sums.add(at::linear(plain(reals, plain_reals_), parameter("reals.weight")));
  for (std::size_t index = 0; index < encoder.fields.size(); ++index) {
    const Field& field = encoder.fields[index];
    const at::Tensor& values = field.source == Field::Source::reals ? reals : dense;
    const auto [tokens, summary] =
        field.kind == Field::Kind::image ? convolve(index, values) : attend(index, values, inputs);
    sums = sums.add(at::linear(summary, parameter(encoder.name_of(index) + ".output.weight")));
    if (std::cmp_equal(index, graph_.heads.pointer)) output.tokens = tokens;
  }
  return sums;
}

/// Returns the state after each row.
at::Tensor Network::recur(const at::Tensor& features, const Inputs& inputs) const {
  const std::int64_t size = features.size(1);
  const at::Tensor from_features = linear("core.input", features);
  const at::Tensor weight = parameter("core.state.weight").t();
  const auto step = [&](const at::Tensor& from_input, const at::Tensor& state) {
    const auto of_input = from_input.split_with_sizes({2 * size, size}, 1);
    const auto of_state = parameter("core.state.bias").addmm(state, weight).split_with_sizes({2 * size, size}, 1);
    const auto reset_and_update = of_input[0].add(of_state[0]).sigmoid_().chunk(2, 1);
    return of_input[1].addcmul(reset_and_update[0], of_state[1]).tanh_().lerp(state, reset_and_update[1]);
  };
  if (inputs.sequences.numel() == 0) return step(from_features, inputs.states);
  const at::Tensor rows = inputs.sequences[0];
  const auto by_step = [&](const at::Tensor& by_row) {
    return by_row.index_select(0, rows.flatten()).unflatten(0, rows.sizes()).unbind();
  };
  const std::vector<at::Tensor> taken = by_step(from_features);
  const std::vector<at::Tensor> carries_on = inputs.sequences[1].gt(0).unsqueeze(2).unbind();
  std::vector<at::Tensor> states = by_step(inputs.states);
  for (std::size_t t = 0; t < states.size(); ++t)
    states[t] = step(taken[t], t == 0 ? states[t] : states[t - 1].where(carries_on[t], states[t]));
  return at::cat(states).index_select(0, inputs.places);
}

Network::Output Network::forward(const Inputs& inputs) const {
  Output output;
  at::Tensor& features = output.features;
  for (std::size_t i = 0; i < graph_.encoder.hidden.size(); ++i) {
    features = i == 0 ? first_layer(inputs, output) : linear(concat("hidden.", i), features);
    if (graph_.encoder.layer_norm) features = layer_norm(concat("norm.", i), features);
    features.relu_();
  }
  if (graph_.core == Graph::Core::gru) {
    output.states = recur(features, inputs);
    features = features.add(output.states);
  }
  output.head = linear("head", features);
  if (const auto scale = parameters_.find("normalization.value_scale"); scale != parameters_.end()) {
    output.value_scale = scale->second.detach();
  }
  if (inputs.hidden.size(1) > 0 && parameters_.contains("critic_head.weight")) {
    const at::Tensor correction =
        linear("critic_head", linear("critic_hidden", at::cat({features, scaled(inputs.hidden)}, 1)).relu_());
    output.informed_values = correction.squeeze(1).add(output.head.detach().select(1, -1));
  }
  return output;
}

at::Tensor Network::normalized(const at::Tensor& reals) const {
  using Statistics = Normalization<float>;
  const auto statistic = [&](const std::string& part) { return parameter("normalization." + part).detach(); };
  const at::Tensor standard = reals.sub(statistic("mean")).div(statistic("deviation").add(Statistics::epsilon));
  return standard.where(statistic("active").gt(0), reals).nan_to_num(0).clamp(-Statistics::clip, Statistics::clip);
}

at::Tensor Network::target_logits(const Output& output, const at::Tensor& targeted_rows) const {
  const at::Tensor hidden = linear("target_hidden", output.features.index_select(0, targeted_rows[0]))
                                .add_(parameter("choice_embedding").index_select(0, targeted_rows[1]))
                                .relu_();
  // A target's logit is its own plus its region's. Adding the weights is cheaper than adding every row's logits.
  const auto both = [&](const std::string& part) {
    const at::Tensor& own = parameter("target_head" + part);
    return graph_.heads.regions == 0 ? own : own.add(parameter("region_head" + part).index_select(0, target_regions_));
  };
  at::Tensor logits = graph_.has_target_head() ? at::linear(hidden, both(".weight"), both(".bias")) : at::Tensor();
  if (graph_.heads.pointer < 0) return logits;
  const at::Tensor scores =
      output.tokens.index_select(0, targeted_rows[0]).bmm(linear("pointer_head", hidden).unsqueeze(2)).squeeze(2);
  return logits.defined() ? logits.add(scores) : scores;
}

at::Tensor Network::layer_norm(const std::string& layer, const at::Tensor& input) const {
  return at::layer_norm(input, {input.size(-1)}, parameter(layer + ".weight"), parameter(layer + ".bias"));
}

at::Tensor Network::linear(const std::string& layer, const at::Tensor& input) const {
  return at::linear(input, parameter(layer + ".weight"), parameter(layer + ".bias"));
}

}  // namespace palestra
