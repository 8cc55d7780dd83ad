// A graph's options, and fitting it to a game.
#include "policies/network/graph.hpp"

#include "config/toml.hpp"
#include "core/text.hpp"
#include "engine/limits.hpp"

namespace palestra {
namespace {

/// A 3 × 3 kernel would see all of a smaller board at once.
constexpr int least_cells = 10;
constexpr std::size_t numbers_per_field = 7;

/// Reads which encoder a kind of field gets. Returns the section of its options, if it gets its own.
template <class Layers>
std::optional<config::Reader> read_kind(config::Reader& reader, std::string_view key, std::string_view name,
                                        std::optional<Layers>& layers) {
  bool chosen = layers.has_value();
  reader.read(key, chosen, {{"mlp", false}, {name, true}});
  layers = chosen ? std::optional(layers.value_or(Layers())) : std::nullopt;
  config::Reader section = reader.section(name);
  if (chosen) return section;
  for (const char* option : {"channels", "blocks", "width", "heads"}) {
    if (section.has(option)) section.fail(option, concat("goes only with network.", key, " = \"", name, '"'));
  }
  return std::nullopt;
}

void read_users_part(config::Reader& reader, Graph& graph) {
  Graph::Encoder& encoder = graph.encoder;
  reader.read("hidden", encoder.hidden, {1, 4096}, {1, 8});
  reader.read("layer_norm", encoder.layer_norm);
  if (graph.heads.targets > 0) reader.read("target_hidden", graph.heads.target_hidden, {1, 4096});
  reader.read("critic", graph.heads.critic, {0, 4096});
  if (auto own = read_kind(reader, "images", "conv", encoder.convolutions); own && encoder.convolutions) {
    own->read("channels", encoder.convolutions->channels, {1, 512});
    own->read("blocks", encoder.convolutions->blocks, {0, 32});
  }
  if (auto own = read_kind(reader, "entities", "attention", encoder.attention); own && encoder.attention) {
    auto& [width, heads, blocks] = *encoder.attention;
    own->read("width", width, {1, 512});
    own->read("heads", heads, {1, 16});
    own->read("blocks", blocks, {0, 16});
    if (width % heads != 0) own->fail("heads", concat("must divide the width, which is ", width));
  }
  reader.read("core", graph.core, {{"none", Graph::Core::none}, {"gru", Graph::Core::gru}});
  if (graph.state_size() > Graph::max_state)
    reader.fail("hidden", concat("must end with at most ", Graph::max_state, ", which is the width of the GRU too"));
}

void read_fields(config::Reader& reader, Graph& graph) {
  std::vector<int> numbers;
  for (const auto& [kind, source, first, planes, height, width, depth] : graph.encoder.fields)
    numbers.insert(numbers.end(),
                   {static_cast<int>(kind), static_cast<int>(source), first, planes, height, width, depth});
  reader.read("fields", numbers, {0, UINT16_MAX}, {1, max_fields * numbers_per_field});
  graph.encoder.fields.clear();
  for (std::span rest(numbers); !rest.empty(); rest = rest.subspan(numbers_per_field)) {
    const bool known = rest.size() >= numbers_per_field && rest[0] <= static_cast<int>(Field::Kind::entities) &&
                       rest[1] <= static_cast<int>(Field::Source::sparse);
    if (!known) reader.fail("fields", "has an unknown kind of field");
    graph.encoder.fields.push_back({static_cast<Field::Kind>(rest[0]), static_cast<Field::Source>(rest[1]), rest[2],
                                    rest[3], rest[4], rest[5], rest[6]});
  }
  reader.read("pointer", graph.heads.pointer, {-1, static_cast<double>(graph.encoder.fields.size()) - 1});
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
  if (!graph.encoder.fields.empty() || reader.has("fields")) read_fields(reader, graph);
  read_users_part(reader, graph);
}

bool has_encoder(const Graph::Encoder& encoder, const Field& field) {
  return field.kind == Field::Kind::image ? encoder.convolutions.has_value() : encoder.attention.has_value();
}

void check(const config::Reader& reader, const Graph& graph) {
  const Graph::Encoder& encoder = graph.encoder;
  const auto has = [&](Field::Kind kind) { return std::ranges::count(encoder.fields, kind, &Field::kind) > 0; };
  if (encoder.convolutions.has_value() != has(Field::Kind::image))
    reader.fail("images", "must be \"mlp\": this game's observation has no board or picture");
  if (encoder.attention.has_value() != has(Field::Kind::entities))
    reader.fail("entities", "must be \"mlp\": this game's observation has no set of entities");
  if (graph.weight_count() <= Graph::max_weights) return;
  const std::vector<Parameter> parameters = graph.parameters();
  const std::string& largest = std::ranges::max_element(parameters, {}, &Parameter::size)->name;
  std::string option = "hidden";
  if (largest.starts_with("conv.")) option = "conv.channels";
  if (largest.starts_with("attention.")) option = "attention.width";
  reader.fail(option, concat("makes ", graph.weight_count(), " weights; the limit is ", Graph::max_weights));
}

}  // namespace

Graph Graph::fitted(const Encoding& encoding) const {
  Graph graph = *this;
  graph.encoder.dense = encoding.dense;
  graph.encoder.sparse = encoding.sparse;
  graph.encoder.reals = encoding.reals;
  graph.heads.components = encoding.component_outputs();
  graph.heads.choices = encoding.choices;
  graph.heads.targets = encoding.targets;
  graph.heads.secrets = heads.critic > 0 ? encoding.hidden : 0;
  graph.heads.pointer = -1;
  graph.encoder.fields.clear();
  for (int index = 0; const Field& field : encoding.fields) {
    const bool is_targeted = index++ == encoding.target_field;
    if (!has_encoder(encoder, field)) continue;
    if (is_targeted && (field.kind == Field::Kind::entities || Convolutions::stem(field).front().stride == 1))
      graph.heads.pointer = static_cast<int>(graph.encoder.fields.size());
    graph.encoder.fields.push_back(field);
  }
  const bool has_regions = graph.has_target_head() && !encoding.target_regions.empty();
  graph.heads.regions = has_regions ? std::ranges::max(encoding.target_regions) + 1 : 0;
  return graph;
}

Graph Graph::read(config::Reader reader, const Encoding& encoding) {
  Graph graph = Graph().fitted(encoding);
  for (const Field& field : encoding.fields) {
    if (field.kind == Field::Kind::image && field.cells() >= least_cells) graph.encoder.convolutions = Convolutions();
    // Sparse features have their embeddings anyway, and a matrix of reals is not always a set.
    if (field.kind == Field::Kind::entities && field.source == Field::Source::dense)
      graph.encoder.attention = Attention();
  }
  read_users_part(reader, graph);
  if (graph.heads.critic > 0 && encoding.hidden == 0) reader.fail("critic", "must be 0: this game hides nothing");
  graph = graph.fitted(encoding);
  check(reader, graph);
  return graph;
}

std::pair<Graph, Encoding> Graph::critic_of(const Graph& policy, const Encoding& encoding) {
  const Encoding rows{.dense = encoding.dense + encoding.hidden_width(),
                      .sparse = encoding.sparse,
                      .choices = encoding.choices,
                      .fields = encoding.fields,
                      .reals = encoding.reals};
  Graph critic{policy.encoder};
  critic.encoder.layer_norm = true;
  return {critic.fitted(rows), rows};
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
  config::Settings settings = defaults.resolved();
  if (!encoder.convolutions) settings.erase("images");
  if (!encoder.attention) settings.erase("entities");
  if (core == Core::none) settings.erase("core");
  return settings;
}

Graph Graph::from_settings(const config::Settings& settings) {
  config::Reader reader(settings);
  Graph graph;
  read_both_parts(reader, graph);
  reader.finish();
  const Encoder& encoder = graph.encoder;
  check_fields({.dense = encoder.dense, .sparse = encoder.sparse, .fields = encoder.fields, .reals = encoder.reals});
  check(reader, graph);
  return graph;
}

std::string Graph::unlike(const Graph& other) const {
  return in_words(differences(options(), other.options()), "network.");
}

}  // namespace palestra
