#include "policies/policy.hpp"

#include <nlohmann/json.hpp>

#include "config/toml.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "engine/outside/name.hpp"
#include "engine/outside/outside_ruleset.hpp"

namespace palestra {
namespace {

/// The file has passed its checksum, so what cannot be read is another version's.
Graph read_graph(const config::Settings& settings, const std::string& written_by) try {
  return Graph::from_settings(settings);
} catch (const std::runtime_error& error) {
  throw NewerFormat(concat("it was written by ",
                           written_by.empty() ? "an unknown version" : "Palestra " + quote(written_by),
                           ", and this version, ", Policy::own_version(), ", cannot read its network: ", error.what()));
}

}  // namespace

std::string Policy::own_version() { return PALESTRA_VERSION; }

Policy Policy::untrained(const Ruleset& ruleset, const Graph& graph, std::uint64_t seed) {
  return {.game = std::string(ruleset.info.name),
          .rules = ruleset.rules,
          .encoder_version = ruleset.encoding.version,
          .vocabulary = ruleset.encoding.vocabulary,
          .graph = graph,
          .weights = initial_weights(graph, ruleset.encoding, seed),
          .written_by = own_version()};
}

void Policy::take_weights_from(const Policy& other) {
  const std::vector<Parameter> theirs = other.graph.parameters();
  for (const Parameter& parameter : graph.parameters()) {
    const auto same = std::ranges::find(theirs, parameter.name, &Parameter::name);
    if (same == theirs.end() || same->shape != parameter.shape) continue;
    std::copy_n(other.weights.begin() + same->offset, parameter.size, weights.begin() + parameter.offset);
  }
}

Policy Policy::load(const std::filesystem::path& file) {
  const std::string bytes = read_file(file, TensorFile::max_bytes);
  try {
    return parse(bytes);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat("cannot use the policy ", file.string(), ": ", error.what()));
  }
}

Policy Policy::from_file(const TensorFile& file) {
  const auto settings = [&](const std::string& key) { return settings_from_json(parse_json(file.text(key)), key); };
  const auto number = [&](const std::string& key, std::int64_t most) {
    return as_integer(parse_json(file.text(key)), key, 0, most);
  };
  const std::string written_by = file.metadata.contains("written_by") ? file.text("written_by") : "";
  Policy policy{.game = file.text("game"),
                .rules = settings("rules"),
                .encoder_version = static_cast<int>(number("encoder_version", INT32_MAX)),
                .vocabulary = file.text("vocabulary"),
                .graph = read_graph(settings("architecture"), written_by),
                .decisions = number("decisions", INT64_MAX),
                .written_by = written_by,
                .run = file.metadata.contains("run") ? file.text("run") : ""};
  for (auto& [key, rule] : policy.rules) rule.keeps_case = OutsideName::parse(policy.game).has_value();
  for (const Parameter& parameter : policy.graph.parameters()) {
    const auto stored = file.tensors.find(parameter.name);
    if (stored == file.tensors.end() || stored->second.shape != parameter.shape) {
      throw std::runtime_error(concat("the tensor ", quote(parameter.name), " is missing or has the wrong shape"));
    }
    policy.weights.insert(policy.weights.end(), stored->second.values.begin(), stored->second.values.end());
  }
  return policy;
}

TensorFile Policy::to_file() const {
  TensorFile file{.metadata = {{"game", game},
                               {"rules", settings_to_json(rules).dump()},
                               {"encoder_version", std::to_string(encoder_version)},
                               {"vocabulary", vocabulary},
                               {"architecture", settings_to_json(graph.to_settings()).dump()},
                               {"decisions", std::to_string(decisions)}}};
  if (!written_by.empty()) file.metadata["written_by"] = written_by;
  if (!run.empty()) file.metadata["run"] = run;
  for (const Parameter& parameter : graph.parameters()) {
    const auto first = weights.begin() + parameter.offset;
    file.tensors[parameter.name] = {parameter.shape, {first, first + parameter.size}};
  }
  return file;
}

std::shared_ptr<const Ruleset> Policy::outside_ruleset() const {
  if (!OutsideName::parse(game)) return nullptr;
  return std::make_shared<const OutsideRuleset>(
      std::make_shared<const Layout>(Layout::of_vocabulary(game, vocabulary, graph.encoder.fields)), rules);
}

std::optional<std::string> Policy::misfit(const Ruleset& ruleset) const {
  const Encoding& encoding = ruleset.encoding;
  if (game != ruleset.info.name && (!ruleset.layout || vocabulary != encoding.vocabulary)) {
    return concat("it plays ", quote(game), ", not ", quote(ruleset.info.name));
  }
  if (ruleset.layout && vocabulary != encoding.vocabulary) {
    return concat("it was trained for other agents or spaces, with ", in_words(rules));
  }
  if (encoder_version != encoding.version) {
    return concat("it was trained with encoder version ", encoder_version, ", and this build has ", encoding.version);
  }
  if (vocabulary != encoding.vocabulary) {
    config::Settings choices = rules;  // of a variant, such as a rule set
    std::erase_if(choices, [&](const auto& rule) {
      return ruleset.rules.contains(rule.first) || rule.first.find('.') != std::string::npos ||
             !std::holds_alternative<std::string>(rule.second.value);
    });
    return concat("it knows ", quote(vocabulary), ", and these rules have ", quote(encoding.vocabulary),
                  choices.empty() ? "" : ". It was trained with " + in_words(choices));
  }
  if (graph.fits(encoding)) return std::nullopt;
  config::Settings foreign = rules;  // those of another variant
  std::erase_if(foreign, [&](const auto& rule) { return ruleset.rules.contains(rule.first); });
  return concat("its inputs and outputs do not fit these rules",
                ruleset.info.variant.empty() ? "" : concat(", which are those of ", game, '-', ruleset.info.variant),
                foreign.empty() ? "" : ". It was trained with " + in_words(foreign));
}

std::string Policy::unfamiliar_rules(const Ruleset& ruleset) const {
  config::Settings changed = differences(rules, ruleset.rules);
  if (ruleset.layout) {
    std::vector<std::string> parts;
    if (game != ruleset.info.name) parts.push_back("those of " + game);
    if (!changed.empty()) parts.push_back(in_words(changed));
    for (const auto& [key, rule] : ruleset.rules) {
      if (!rules.contains(key)) parts.push_back("no " + written_key(key, rule));
    }
    return join(parts);
  }
  config::Reader trained_with(rules);
  std::vector<std::string> varied;
  trained_with.read("vary", varied, {0, 100});
  for (const std::string& key : varied) changed.erase(lower_case(trim(key)));
  if (!varied.empty()) changed.erase("vary");
  std::erase_if(changed, [&](const auto& rule) {
    const auto begins_key = [&](std::string_view start) { return rule.first.starts_with(start); };
    return begins_key("rewards.") || std::ranges::any_of(ruleset.encoding.observed_rules, begins_key);
  });
  return in_words(changed);
}

}  // namespace palestra
