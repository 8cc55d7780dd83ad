#include "policies/network/graph.hpp"

#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

#include "config/toml.hpp"
#include "core/text.hpp"
#include "engine/random.hpp"

namespace palestra {
namespace {

Graph fitted(Graph graph, const Encoding& encoding) {
  graph.encoder.dense = encoding.dense;
  graph.encoder.sparse = encoding.sparse;
  graph.encoder.reals = encoding.reals;
  graph.heads.components = encoding.component_outputs();
  graph.heads.choices = encoding.choices;
  graph.heads.targets = encoding.targets;
  graph.heads.regions = encoding.target_regions.empty() ? 0 : std::ranges::max(encoding.target_regions) + 1;
  graph.heads.secrets = graph.heads.critic > 0 ? encoding.hidden : 0;
  return graph;
}

void read_users_part(config::Reader& reader, Graph& graph) {
  reader.read("hidden", graph.encoder.hidden, {1, 4096}, {1, 8});
  reader.read("layer_norm", graph.encoder.layer_norm);
  if (graph.heads.targets > 0) reader.read("target_hidden", graph.heads.target_hidden, {1, 4096});
  reader.read("critic", graph.heads.critic, {0, 4096});
  if (graph.weight_count() > Graph::max_weights) {
    reader.fail("hidden", concat("makes ", graph.weight_count(), " weights; the limit is ", Graph::max_weights));
  }
}

void read_both_parts(config::Reader& reader, Graph& graph) {
  constexpr config::Range sizes{0, UINT16_MAX};
  reader.read("dense", graph.encoder.dense, sizes);
  reader.read("sparse", graph.encoder.sparse, sizes);
  reader.read("choices", graph.heads.choices, sizes);
  reader.read("targets", graph.heads.targets, sizes);
  reader.read("regions", graph.heads.regions, sizes);
  reader.read("secrets", graph.heads.secrets, sizes);
  // Left out unless they are set, so that a policy without them is written as it always was.
  if (graph.encoder.reals > 0 || reader.has("reals")) reader.read("reals", graph.encoder.reals, sizes);
  if (graph.heads.components > 0 || reader.has("components")) reader.read("components", graph.heads.components, sizes);
  if (graph.heads.scaled_value || reader.has("scaled_value")) reader.read("scaled_value", graph.heads.scaled_value);
  if (graph.heads.advantages || reader.has("advantages")) reader.read("advantages", graph.heads.advantages);
  read_users_part(reader, graph);
}

/// The standard deviation of a parameter's first values. Outputs start near zero, and hidden layers keep the scale of
/// their inputs (He's rule).
double initial_spread(const Parameter& parameter, const Graph::Encoder& encoder) {
  if (parameter.shape.size() == 1) return 0;
  if (parameter.name.ends_with("embedding")) return 0.1;
  const bool hidden = parameter.name.find("head") == std::string::npos;
  const bool first = parameter.name == "hidden.0.weight" || parameter.name == "reals.weight";
  const std::int64_t inputs = first ? encoder.dense + encoder.reals : parameter.shape[1];
  return (hidden ? std::numbers::sqrt2 : 0.01) / std::sqrt(static_cast<double>(inputs));
}

}  // namespace

Graph Graph::read(config::Reader reader, const Encoding& encoding) {
  Graph graph = fitted({}, encoding);
  read_users_part(reader, graph);
  if (graph.heads.critic > 0 && encoding.hidden == 0) reader.fail("critic", "must be 0: this game hides nothing");
  return fitted(graph, encoding);
}

std::pair<Graph, Encoding> Graph::critic_of(const Graph& policy, const Encoding& encoding) {
  const Encoding rows{.dense = encoding.dense + encoding.hidden_width(),
                      .sparse = encoding.sparse,
                      .choices = encoding.choices,
                      .reals = encoding.reals};
  return {fitted({.encoder = {.hidden = policy.encoder.hidden, .layer_norm = true}}, rows), rows};
}

config::Settings Graph::options() const {
  config::Reader defaults;
  Graph copy = *this;
  read_users_part(defaults, copy);
  return defaults.resolved();
}

config::Settings Graph::to_settings() const {
  config::Reader defaults;
  Graph copy = *this;
  read_both_parts(defaults, copy);
  return defaults.resolved();
}

Graph Graph::from_settings(const config::Settings& settings) {
  config::Reader reader(settings);
  Graph graph;
  read_both_parts(reader, graph);
  reader.finish();
  return graph;
}

bool Graph::fits(const Encoding& encoding) const { return fitted(*this, encoding) == *this; }

std::string Graph::unlike(const Graph& other) const {
  return in_words(differences(options(), other.options()), "network.");
}

std::vector<Parameter> Graph::parameters() const {
  const auto& [hidden, layer_norm, dense, sparse, reals] = encoder;
  const auto& [target_hidden, critic, choices, targets, regions, secrets, advantages, components, scaled_value] = heads;
  std::vector<Parameter> all;
  const auto add = [&](const std::string& name, const std::vector<std::int64_t>& shape) {
    const std::int64_t offset = all.empty() ? 0 : all.back().offset + all.back().size;
    all.push_back({name, shape, offset, std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies())});
  };
  const auto add_layer = [&](const std::string& name, int outputs, int inputs) {
    add(name + ".weight", {outputs, inputs});
    add(name + ".bias", {outputs});
  };

  for (const char* part : {"mean", "deviation", "count", "active"}) {
    if (reals > 0) add(concat("normalization.", part), {reals});
  }
  if (scaled_value) add("normalization.value_scale", {1});
  if (reals > 0) add("reals.weight", {hidden.front(), reals});
  if (sparse > 0) add("sparse_embedding", {sparse, hidden.front()});
  for (std::size_t layer = 0; layer < hidden.size(); ++layer) {
    add_layer(concat("hidden.", layer), hidden[layer], layer == 0 ? dense : hidden[layer - 1]);
    if (!layer_norm) continue;
    add(concat("norm.", layer, ".weight"), {hidden[layer]});
    add(concat("norm.", layer, ".bias"), {hidden[layer]});
  }
  add_layer("head", choices + 1, hidden.back());
  if (targets > 0) {
    add("choice_embedding", {choices, target_hidden});
    add_layer("target_hidden", target_hidden, hidden.back());
    add_layer("target_head", targets, target_hidden);
  }
  if (regions > 0) add_layer("region_head", regions, target_hidden);
  if (critic > 0) {
    add_layer("critic_hidden", critic, hidden.back() + secrets);
    add_layer("critic_head", 1, critic);
  }
  if (advantages) add_layer("critic_advantage_head", choices, hidden.back());
  if (components > 0) add_layer("component_head", components, hidden.back());
  return all;
}

std::int64_t Graph::weight_count() const {
  const Parameter last = parameters().back();
  return last.offset + last.size;
}

std::vector<float> initial_weights(const Graph& graph, const Encoding& encoding, std::uint64_t seed) {
  std::vector<float> weights(graph.weight_count());
  Random random(seed);
  for (const Parameter& parameter : graph.parameters()) {
    const auto values = std::span(weights).subspan(parameter.offset, parameter.size);
    const double bound = std::numbers::sqrt3 * initial_spread(parameter, graph.encoder);
    std::ranges::generate(values, [&] { return static_cast<float>(bound * (2 * random.uniform() - 1)); });
    if (parameter.name.starts_with("norm") && parameter.name.ends_with("weight")) std::ranges::fill(values, 1);
    if (parameter.name == "normalization.value_scale") std::ranges::fill(values, 1);
    if (parameter.name == "head.bias") std::ranges::copy(encoding.initial_logits, values.begin());
  }
  return weights;
}

}  // namespace palestra
