// The encoders of a `Network`'s fields.
#include <cmath>

#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/scaled_dot_product_attention.h>

#include "core/text.hpp"
#include "policies/network/libtorch/network.hpp"

namespace palestra {
namespace {

/// [rows, most, each]: one part of the sparse features, each in its place. The padding adds zeros.
at::Tensor in_places(const Inputs& inputs, const at::Tensor& part, const Field& field) {
  const std::int64_t rows = inputs.dense.size(0);
  const std::int64_t room = field.size() + 1;  // the last place takes those of any further entities
  const at::Tensor places = inputs.features[0].to(at::kLong).mul(room).add(inputs.features[3].clamp_max(room - 1));
  return part.new_zeros({rows * room})
      .index_add(0, places, part)
      .view({rows, room})
      .slice(1, 0, -1)
      .unflatten(1, {field.cells(), field.depth});
}

/// Between [rows, most, width] and a row for each entity. Only a CPU leaves out those that are absent, since a CUDA
/// graph needs fixed shapes.
class Packing {
 public:
  explicit Packing(const at::Tensor& present)
      : present_(present), kept_(present.is_cpu() ? present.flatten().nonzero().squeeze(1) : at::Tensor()) {}

  at::Tensor pack(const at::Tensor& padded) const {
    return kept_.defined() ? padded.flatten(0, 1).index_select(0, kept_) : padded.flatten(0, 1);
  }
  /// With zeros for the absent.
  at::Tensor pad(const at::Tensor& packed) const {
    if (!kept_.defined()) return packed.unflatten(0, present_.sizes()).mul(present_.unsqueeze(2));
    return packed.new_zeros({present_.numel(), packed.size(1)})
        .index_copy_(0, kept_, packed)
        .unflatten(0, present_.sizes());
  }

 private:
  at::Tensor present_;
  at::Tensor kept_;
};

}  // namespace

Network::Encoded Network::convolve(std::size_t index, const at::Tensor& values) const {
  const Field& field = graph_.encoder.fields[index];
  const std::string name = graph_.encoder.name_of(index);
  // Maps and kernels keep their channels last in memory.
  const auto convolution = [&](const std::string& layer, const at::Tensor& input, int stride) {
    const at::Tensor kernel = parameter(layer + ".weight").unflatten(1, {3, 3, -1}).permute({0, 3, 1, 2});
    return at::conv2d(input, kernel, parameter(layer + ".bias"), stride, 1);
  };
  at::Tensor map = values.narrow(1, field.first, field.size())
                       .unflatten(1, {field.planes, field.height, field.width, field.depth})
                       .permute({0, 2, 3, 1, 4})
                       .flatten(3)
                       .contiguous()
                       .permute({0, 3, 1, 2});
  for (int stage = 0; const auto& stem : Graph::Convolutions::stem(field))
    map = convolution(concat(name, ".stem.", stage++), map, stem.stride).relu_();
  for (int block = 0; block < graph_.encoder.convolutions.value_or(Graph::Convolutions()).blocks; ++block) {
    const std::string own = concat(name, ".block.", block);
    map = convolution(own + ".residual", convolution(own + ".first", map, 1).relu_(), 1).add_(map).relu_();
  }
  const at::Tensor tokens = map.permute({0, 2, 3, 1}).flatten(1, 2);
  return {tokens, tokens.flatten(1)};
}

Network::Encoded Network::attend(std::size_t index, const at::Tensor& values, const Inputs& inputs) const {
  const Field& field = graph_.encoder.fields[index];
  const std::string name = graph_.encoder.name_of(index);
  const auto [width, heads, blocks] = graph_.encoder.attention.value_or(Graph::Attention());
  const bool is_sparse = field.source == Field::Source::sparse;
  const auto own_part = [&](const at::Tensor& all) {
    return all.narrow(1, field.first, field.size()).unflatten(1, {field.cells(), field.depth});
  };
  const at::Tensor entities = is_sparse ? in_places(inputs, scaled(inputs.features[2]), field) : own_part(values);
  const at::Tensor present =
      (field.source == Field::Source::reals ? own_part(inputs.reals) : entities).abs().gt(0).any(2);
  const Packing packing(present);

  const at::Tensor packed = packing.pack(entities);
  at::Tensor tokens = linear(name + ".input", packed);
  if (is_sparse) {
    const at::Tensor indices = packing.pack(in_places(inputs, inputs.features[1], field));
    const at::Tensor embedded =
        parameter(name + ".embedding").index_select(0, indices.flatten()).unflatten(0, indices.sizes());
    tokens = tokens.add(embedded.mul(packed.gt(0).unsqueeze(2)).sum(1));
  }
  // Finite, so that an empty set gives no NaN.
  constexpr float penalty = 1e9F;
  const at::Tensor bias = present.to(at::kFloat).sub(1).mul(penalty).unsqueeze(1).unsqueeze(1);
  for (int block = 0; block < blocks; ++block) {
    const std::string own = concat(name, ".block.", block);
    const at::Tensor all = linear(own + ".attention.inputs", layer_norm(own + ".attention.norm", tokens));
    const auto parts = packing.pad(all).unflatten(2, {3, heads, width / heads}).transpose(1, 3).unbind(2);
    const at::Tensor mixed = at::scaled_dot_product_attention(parts[0], parts[1], parts[2], bias);
    tokens = tokens.add(linear(own + ".attention.residual", packing.pack(mixed.transpose(1, 2).flatten(2))));
    tokens = tokens.add(
        linear(own + ".mlp.residual", linear(own + ".mlp.first", layer_norm(own + ".mlp.norm", tokens)).relu_()));
  }
  const at::Tensor padded = packing.pad(tokens);
  const at::Tensor active = padded.relu();
  return {padded, at::cat({active.sum(1).div(std::sqrt(field.cells())), std::get<0>(active.max(1))}, 1)};
}

}  // namespace palestra
