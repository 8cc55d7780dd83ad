#include "policies/network/libtorch/network.hpp"

#include <ATen/ops/cat.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/tensor.h>
#include <ATen/ops/zeros_like.h>

#include "core/text.hpp"

namespace palestra {
namespace {

at::Tensor scaled(const at::Tensor& bytes) { return bytes.to(at::kFloat).mul_(1.0 / full_scale); }

}  // namespace

at::Tensor to_tensor(std::span<const float> values) {
  return at::tensor(at::ArrayRef<float>(values.data(), values.size()), at::kFloat);
}

std::vector<float> to_vector(const at::Tensor& tensor) {
  const at::Tensor packed = tensor.cpu().contiguous();
  return {packed.const_data_ptr<float>(), packed.const_data_ptr<float>() + packed.numel()};
}

Network::Network(const Graph& graph, const Encoding& encoding, std::span<const float> weights, const Device& device)
    : encoder_(graph.encoder), layout_(graph.parameters()) {
  if (std::ssize(weights) != graph.weight_count()) throw std::invalid_argument("the weights do not fit the network");
  const auto on_device = device.enter();
  weights_ = to_tensor(weights).to(device.place());
  for (const Parameter& parameter : layout_) {
    parameters_[parameter.name] = weights_.narrow(0, parameter.offset, parameter.size).view(parameter.shape).detach();
  }
  const std::vector<std::int64_t> regions(encoding.target_regions.begin(), encoding.target_regions.end());
  target_regions_ = at::tensor(regions, at::kLong).to(device.place());
}

at::Tensor Network::track_gradients() {
  at::Tensor gradients = at::zeros_like(weights_);
  for (const Parameter& parameter : layout_) {
    const at::Tensor& leaf = parameters_.at(parameter.name).requires_grad_(true);
    leaf.mutable_grad() = gradients.narrow(0, parameter.offset, parameter.size).view(parameter.shape);
  }
  return gradients;
}

Network::Output Network::forward(const Inputs& inputs) const {
  at::Tensor features = scaled(inputs.dense);
  for (std::size_t i = 0; i < encoder_.hidden.size(); ++i) {
    features = linear(concat("hidden.", i), features);
    if (const at::Tensor& sparse = inputs.features; i == 0 && sparse.numel() > 0) {
      const at::Tensor terms =
          parameter("sparse_embedding").index_select(0, sparse[1]).mul(scaled(sparse[2]).unsqueeze(1));
      features = features.index_add(0, sparse[0].to(at::kLong), terms);
    }
    if (i == 0 && encoder_.reals > 0)
      features = features.add(at::linear(normalized(inputs.reals), parameter("reals.weight")));
    if (const std::string norm = concat("norm.", i); encoder_.layer_norm) {
      features = at::layer_norm(features, {features.size(1)}, parameter(norm + ".weight"), parameter(norm + ".bias"));
    }
    features.relu_();
  }
  Output output{features, linear("head", features), {}};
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

at::Tensor Network::target_logits(const at::Tensor& features, const at::Tensor& targeted_rows) const {
  const at::Tensor hidden = linear("target_hidden", features.index_select(0, targeted_rows[0]))
                                .add_(parameter("choice_embedding").index_select(0, targeted_rows[1]))
                                .relu_();
  if (target_regions_.numel() == 0) return linear("target_head", hidden);
  // A target's logit is its own plus its region's. Adding the weights is cheaper than adding every row's logits.
  const auto both = [&](const std::string& part) {
    return parameter("target_head" + part).add(parameter("region_head" + part).index_select(0, target_regions_));
  };
  return at::linear(hidden, both(".weight"), both(".bias"));
}

at::Tensor Network::linear(const std::string& layer, const at::Tensor& input) const {
  return at::linear(input, parameter(layer + ".weight"), parameter(layer + ".bias"));
}

}  // namespace palestra
