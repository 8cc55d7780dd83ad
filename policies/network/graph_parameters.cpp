// A graph's tensors: their shapes, and their first values.
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "core/text.hpp"
#include "engine/random.hpp"
#include "policies/network/graph.hpp"

namespace palestra {
namespace {

/// An image with more cells is a picture.
constexpr int most_board_cells = 640;
constexpr int most_picture_cells = 144;

struct ParameterList {
  void add(const std::string& name, const std::vector<std::int64_t>& shape) {
    const std::int64_t offset = all.empty() ? 0 : all.back().offset + all.back().size;
    all.push_back({name, shape, offset, std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies())});
  }
  void add_layer(const std::string& name, std::int64_t outputs, std::int64_t inputs) {
    add(name + ".weight", {outputs, inputs});
    add(name + ".bias", {outputs});
  }
  void add_norm(const std::string& name, int width) {
    add(name + ".weight", {width});
    add(name + ".bias", {width});
  }

  std::vector<Parameter> all;
};

/// A convolution's inputs are [3, 3, channels], and the output layer's are [cells, channels].
void add_convolutions(const Graph::Convolutions& layers, const Field& field, const std::string& name, int outputs,
                      ParameterList& list) {
  constexpr std::int64_t taps = Graph::Convolutions::taps;
  const auto stem = Graph::Convolutions::stem(field);
  for (std::size_t stage = 0; stage < stem.size(); ++stage)
    list.add_layer(concat(name, ".stem.", stage), layers.channels,
                   taps * (stage == 0 ? field.channels() : layers.channels));
  for (int block = 0; block < layers.blocks; ++block) {
    for (const char* part : {".first", ".residual"})
      list.add_layer(concat(name, ".block.", block, part), layers.channels, taps * layers.channels);
  }
  list.add(name + ".output.weight", {outputs, std::int64_t{stem.back().cells()} * layers.channels});
}

void add_attention(const Graph::Attention& layers, const Field& field, const std::string& name,
                   const Graph::Encoder& encoder, ParameterList& list) {
  const std::int64_t width = layers.width;
  if (field.source == Field::Source::sparse) list.add(name + ".embedding", {encoder.sparse, width});
  list.add_layer(name + ".input", width, field.depth);
  for (int block = 0; block < layers.blocks; ++block) {
    const std::string own = concat(name, ".block.", block);
    list.add_norm(own + ".attention.norm", layers.width);
    list.add_layer(own + ".attention.inputs", 3 * width, width);  // queries, keys and values
    list.add_layer(own + ".attention.residual", width, width);
    list.add_norm(own + ".mlp.norm", layers.width);
    list.add_layer(own + ".mlp.first", Graph::Attention::expansion * width, width);
    list.add_layer(own + ".mlp.residual", width, Graph::Attention::expansion * width);
  }
  list.add(name + ".output.weight", {encoder.hidden.front(), 2 * width});
}

void add_heads(const Graph& graph, ParameterList& list) {
  const Graph::Heads& heads = graph.heads;
  const int features = graph.encoder.hidden.back();
  list.add_layer("head", heads.choices + 1, features);
  if (heads.targets > 0) {
    list.add("choice_embedding", {heads.choices, heads.target_hidden});
    list.add_layer("target_hidden", heads.target_hidden, features);
  }
  if (graph.has_target_head()) list.add_layer("target_head", heads.targets, heads.target_hidden);
  if (heads.regions > 0) list.add_layer("region_head", heads.regions, heads.target_hidden);
  if (heads.critic > 0) {
    list.add_layer("critic_hidden", heads.critic, features + heads.secrets);
    list.add_layer("critic_head", 1, heads.critic);
  }
  if (heads.advantages) list.add_layer("critic_advantage_head", heads.choices, features);
  if (heads.components > 0) list.add_layer("component_head", heads.components, features);
  if (heads.pointer >= 0)
    list.add_layer("pointer_head", graph.encoder.width_of(graph.encoder.fields[heads.pointer]), heads.target_hidden);
}

/// The standard deviation of a parameter's first values. Outputs start near zero, a residual branch small, and hidden
/// layers keep the scale of their inputs (He's rule).
double initial_spread(const Parameter& parameter, const Graph::Encoder& encoder) {
  const std::string& name = parameter.name;
  if (parameter.shape.size() == 1) return 0;
  if (name.ends_with("embedding")) return 0.1;
  double gain = std::numbers::sqrt2;
  if (name.starts_with("core.") || name.ends_with("attention.inputs.weight")) gain = 1;
  if (name.ends_with("residual.weight")) gain = 0.3;
  if (name.find("head") != std::string::npos) gain = 0.01;
  const bool first = name == "hidden.0.weight" || name == "reals.weight";
  const std::int64_t inputs = first ? encoder.dense + encoder.reals : parameter.shape[1];
  return gain / std::sqrt(static_cast<double>(inputs));
}

}  // namespace

std::vector<Graph::Convolutions::Stage> Graph::Convolutions::stem(const Field& image) {
  if (image.cells() <= most_board_cells) return {{1, image.height, image.width}};
  std::vector<Stage> stages;
  for (Stage last{2, image.height, image.width}; last.cells() > most_picture_cells; stages.push_back(last))
    last = {2, (last.height + 1) / 2, (last.width + 1) / 2};
  return stages;
}

std::vector<int> Graph::Encoder::plain(Field::Source source) const {
  std::vector<int> inputs(source == Field::Source::dense ? dense : reals);
  std::iota(inputs.begin(), inputs.end(), 0);
  for (const Field& field : fields) {
    if (field.source != source) continue;
    std::erase_if(inputs, [&](int input) { return input >= field.first && input < field.first + field.size(); });
  }
  return inputs;
}

std::string Graph::Encoder::name_of(std::size_t field) const {
  return concat(fields[field].kind == Field::Kind::image ? "conv." : "attention.", field);
}

std::vector<Parameter> Graph::parameters() const {
  const std::vector<int>& hidden = encoder.hidden;
  ParameterList list;
  for (const char* part : {"mean", "deviation", "count", "active"}) {
    if (encoder.reals > 0) list.add(concat("normalization.", part), {encoder.reals});
  }
  if (heads.scaled_value) list.add("normalization.value_scale", {1});
  if (const auto reals = std::ssize(encoder.plain(Field::Source::reals)); reals > 0)
    list.add("reals.weight", {hidden.front(), reals});
  if (encoder.sparse > 0) list.add("sparse_embedding", {encoder.sparse, hidden.front()});
  for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
    list.add_layer(concat("hidden.", layer), hidden[layer],
                   layer == 0 ? std::ssize(encoder.plain(Field::Source::dense)) : hidden[layer - 1]);
    if (encoder.layer_norm) list.add_norm(concat("norm.", layer), hidden[layer]);
  }
  add_heads(*this, list);
  for (std::size_t index = 0; const Field& field : encoder.fields) {
    const std::string name = encoder.name_of(index++);
    if (field.kind == Field::Kind::image && encoder.convolutions) {
      add_convolutions(*encoder.convolutions, field, name, hidden.front(), list);
    } else if (encoder.attention) {
      add_attention(*encoder.attention, field, name, encoder, list);
    }
  }
  // Each has the reset gate's rows, the update gate's and the candidate's, as in PyTorch.
  for (const char* part : {"core.input", "core.state"}) {
    if (core == Core::gru) list.add_layer(part, std::int64_t{3} * state_size(), state_size());
  }
  return list.all;
}

std::int64_t Graph::weight_count() const {
  const Parameter last = parameters().back();
  return last.offset + last.size;
}

Graph::Share Graph::activations() const {
  constexpr std::int64_t for_each_unit = 3;
  const std::int64_t units = std::reduce(encoder.hidden.begin(), encoder.hidden.end()) + std::int64_t{4} * state_size();
  Share most{"hidden", std::int64_t{2} * (encoder.dense + encoder.reals) +
                           for_each_unit * (units + heads.choices + heads.targets)};
  std::int64_t total = most.floats;
  for (const Field& field : encoder.fields) {
    const std::int64_t width = encoder.width_of(field);
    Share own;
    if (field.kind == Field::Kind::image && encoder.convolutions) {
      const auto stem = Convolutions::stem(field);
      own = {"conv.channels",
             width * (2 * stem.front().cells() + 3 * encoder.convolutions->blocks * stem.back().cells())};
    } else if (encoder.attention) {
      const auto [unused, head_count, blocks] = *encoder.attention;
      own = {"attention.width",
             field.cells() * (3 * width + blocks * (16 * width + std::int64_t{head_count} * field.cells()))};
    }
    total += own.floats;
    if (own.floats > most.floats) most = own;
  }
  return {most.option, total};
}

std::vector<float> initial_weights(const Graph& graph, const Encoding& encoding, std::uint64_t seed) {
  std::vector<float> weights(graph.weight_count());
  Random random(seed);
  for (const Parameter& parameter : graph.parameters()) {
    const auto values = std::span(weights).subspan(parameter.offset, parameter.size);
    const double bound = std::numbers::sqrt3 * initial_spread(parameter, graph.encoder);
    std::ranges::generate(values, [&] { return static_cast<float>(bound * (2 * random.uniform() - 1)); });
    const bool is_gain = parameter.shape.size() == 1 && parameter.name.ends_with("weight");
    if (is_gain || parameter.name == "normalization.value_scale") std::ranges::fill(values, 1);
    if (parameter.name == "head.bias") std::ranges::copy(encoding.initial_logits, values.begin());
  }
  return weights;
}

}  // namespace palestra
