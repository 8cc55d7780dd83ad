#include "policies/onnx/layers.hpp"

#include <cmath>

#include "core/text.hpp"

namespace palestra::onnx {

Layers::Layers(Builder& model, const Policy& policy, const Observation& seen)
    : model_(model), policy_(policy), graph_(policy.graph), layout_(graph_.parameters()) {
  for (std::size_t i = 0; i < graph_.encoder.hidden.size(); ++i) {
    features_ = i == 0 ? first_layer(seen) : linear(concat("hidden.", i), features_);
    features_ = relu(graph_.encoder.layer_norm ? layer_norm(concat("norm.", i), features_) : features_);
  }
  if (graph_.core == Graph::Core::none) return;
  next_state_ = recur(features_, model.input("state", Type::float32, {graph_.state_size()}));
  features_ = add(features_, next_state_);
}

Value Layers::parameter(const std::string& name) {
  const Parameter& found = *std::ranges::find(layout_, name, &Parameter::name);
  return model_.floats(std::span(policy_.weights).subspan(found.offset, found.size), found.shape, name);
}

Value Layers::linear(const std::string& layer, const Value& input) {
  const Value products = product(input, parameter(layer + ".weight"));
  return add(products, parameter(layer + ".bias"));
}

/// ONNX's default epsilon is LibTorch's.
Value Layers::layer_norm(const std::string& layer, const Value& input) {
  return model_.node("LayerNormalization", {input, parameter(layer + ".weight"), parameter(layer + ".bias")});
}

Value Layers::first_layer(const Observation& seen) {
  const Graph::Encoder& encoder = graph_.encoder;
  std::vector<Value> terms = {parameter("hidden.0.bias")};
  const auto add_plain = [&](Field::Source source, const Value& all, const std::string& weight) {
    const std::vector<int> plain = encoder.plain(source);
    if (plain.empty()) return;
    const Value own = encoder.fields.empty() ? all : model_.gather(all, Integers(plain.begin(), plain.end()));
    terms.push_back(product(own, parameter(weight)));
  };
  add_plain(Field::Source::dense, seen.dense, "hidden.0.weight");
  add_plain(Field::Source::reals, seen.reals, "reals.weight");
  if (encoder.sparse > 0) {
    const Value embedded = model_.node("Gather", {parameter("sparse_embedding"), seen.feature_indices});
    terms.push_back(model_.sum(multiply(embedded, model_.unsqueeze(seen.feature_weights, 2)), 1));
  }
  for (std::size_t index = 0; index < encoder.fields.size(); ++index) {
    const Field& field = encoder.fields[index];
    const std::string name = encoder.name_of(index);
    const auto [tokens, summary] =
        field.kind == Field::Kind::image ? convolve(field, name, seen) : attend(field, name, seen);
    terms.push_back(product(summary, parameter(name + ".output.weight")));
    if (std::cmp_equal(index, graph_.heads.pointer)) tokens_ = tokens;
  }
  return model_.node("Sum", terms);
}

std::pair<Value, Value> Layers::convolve(const Field& field, const std::string& name, const Observation& seen) {
  const auto [channels, blocks] = graph_.encoder.convolutions.value_or(Graph::Convolutions());
  const auto convolution = [&](const std::string& layer, const Value& input, std::int64_t stride) {
    const Value kernel = model_.transpose(model_.reshape(parameter(layer + ".weight"), {0, 3, 3, -1}), {0, 3, 1, 2});
    return model_.node("Conv", {input, kernel, parameter(layer + ".bias")},
                       {{"pads", Integers(4, 1)}, {"strides", Integers(2, stride)}});
  };
  Value map = model_.slice(field.source == Field::Source::reals ? seen.reals : seen.dense, field.first, field.size());
  map =
      model_.transpose(model_.reshape(map, {0, field.planes, field.height, field.width, field.depth}), {0, 1, 4, 2, 3});
  map = model_.reshape(map, {0, field.channels(), field.height, field.width});
  for (int stage = 0; const auto& stem : Graph::Convolutions::stem(field))
    map = relu(convolution(concat(name, ".stem.", stage++), map, stem.stride));
  for (int block = 0; block < blocks; ++block) {
    const auto own = [&](const char* part) { return concat(name, ".block.", block, part); };
    map = relu(add(map, convolution(own(".residual"), relu(convolution(own(".first"), map, 1)), 1)));
  }
  const Value tokens = model_.reshape(model_.transpose(map, {0, 2, 3, 1}), {0, -1, channels});
  return {tokens, model_.reshape(tokens, {0, -1})};
}

std::pair<Value, Value> Layers::attend(const Field& field, const std::string& name, const Observation& seen) {
  const bool is_sparse = field.source == Field::Source::sparse;
  const auto own_part = [&](const Value& all) {
    return model_.reshape(model_.slice(is_sparse ? model_.pad(all, 0, field.size()) : all, field.first, field.size()),
                          {0, field.cells(), field.depth});
  };
  const auto is_set = [&](const Value& values) { return model_.node("Sign", {model_.node("Abs", {values})}); };
  const bool is_real = field.source == Field::Source::reals;
  const Value entities = own_part(is_sparse ? seen.feature_weights : is_real ? seen.reals : seen.dense);
  const Value present = model_.max(is_set(is_real ? own_part(seen.raw_reals) : entities), 2);
  Value tokens = linear(name + ".input", entities);
  if (is_sparse) {
    const Value embedded = model_.node("Gather", {parameter(name + ".embedding"), own_part(seen.feature_indices)});
    tokens = add(tokens, model_.sum(multiply(embedded, model_.unsqueeze(is_set(entities), 3)), 2));
  }
  constexpr float penalty = 1e9F;
  const Value bias = model_.reshape(multiply(add(present, model_.number(-1)), model_.number(penalty)), {0, 1, 1, -1});
  for (int block = 0; block < graph_.encoder.attention.value_or(Graph::Attention()).blocks; ++block) {
    const auto own = [&](const char* part) { return concat(name, ".block.", block, part); };
    tokens = add(tokens, self_attention(own(".attention"), tokens, bias));
    tokens = add(tokens,
                 linear(own(".mlp.residual"), relu(linear(own(".mlp.first"), layer_norm(own(".mlp.norm"), tokens)))));
  }
  tokens = multiply(tokens, model_.unsqueeze(present, 2));
  const Value active = relu(tokens);
  const Value scale = model_.number(1 / std::sqrt(static_cast<float>(field.cells())));
  return {tokens, model_.join({multiply(model_.sum(active, 1), scale), model_.max(active, 1)})};
}

Value Layers::self_attention(const std::string& block, const Value& tokens, const Value& bias) {
  const auto [width, heads, blocks] = graph_.encoder.attention.value_or(Graph::Attention());
  const int size = width / heads;
  const Value all = linear(block + ".inputs", layer_norm(block + ".norm", tokens));
  const auto part = [&](std::int64_t number, const Integers& axes) {
    return model_.transpose(model_.reshape(model_.slice(all, number * width, width), {0, 0, heads, size}), axes);
  };
  const Value scores = model_.node("MatMul", {part(0, {0, 2, 1, 3}), part(1, {0, 2, 3, 1})});
  const Value weights =
      model_.node("Softmax", {add(multiply(scores, model_.number(1 / std::sqrt(static_cast<float>(size)))), bias)});
  const Value mixed = model_.transpose(model_.node("MatMul", {weights, part(2, {0, 2, 1, 3})}), {0, 2, 1, 3});
  return linear(block + ".residual", model_.reshape(mixed, {0, 0, width}));
}

Value Layers::recur(const Value& input, const Value& state) {
  const std::array products = {linear("core.input", input), linear("core.state", state)};
  const auto gate = [&](std::size_t of, std::int64_t number) {
    return model_.slice(products[of], number * graph_.state_size(), graph_.state_size());
  };
  const Value reset = model_.node("Sigmoid", {model_.node("Add", {gate(0, 0), gate(1, 0)})});
  const Value update = model_.node("Sigmoid", {model_.node("Add", {gate(0, 1), gate(1, 1)})});
  const Value candidate = model_.node("Tanh", {model_.node("Add", {gate(0, 2), multiply(reset, gate(1, 2))})});
  return add(candidate, multiply(update, model_.node("Sub", {state, candidate})));
}

Value Layers::target_logits(std::span<const std::uint16_t> regions) {
  const Value of_row = model_.unsqueeze(linear("target_hidden", features_), 1);
  const Value hidden = relu(add(of_row, parameter("choice_embedding")));
  std::vector<Value> terms;
  if (graph_.has_target_head()) terms.push_back(linear("target_head", hidden));
  if (graph_.heads.regions > 0)
    terms.push_back(model_.gather(linear("region_head", hidden), Integers(regions.begin(), regions.end())));
  if (graph_.heads.pointer >= 0)
    terms.push_back(model_.node("MatMul", {linear("pointer_head", hidden), model_.transpose(tokens_, {0, 2, 1})}));
  return model_.node("Sum", terms);
}

Value Layers::value(const Value& head) {
  const Value plain = model_.reshape(model_.slice(head, graph_.heads.choices, 1), {-1});
  return graph_.heads.scaled_value ? multiply(plain, parameter("normalization.value_scale")) : plain;
}

}  // namespace palestra::onnx
