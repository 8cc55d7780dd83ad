#include "engine/clash/rule_set.hpp"

#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/parse.hpp"
#include "embedded/clash_arena1.hpp"
#include "embedded/clash_literal.hpp"

namespace palestra::clash {
namespace {

const config::Settings& arena1() {
  static const config::Settings settings = config::parse_toml(embedded::clash_arena1, "arena1.toml");
  return settings;
}

std::string word_of(const config::Setting& name) {
  const auto* text = std::get_if<std::string>(&name.value);
  return text != nullptr ? lower_case(trim(*text)) : "";
}

std::optional<config::Settings> built_in(const config::Setting& name) {
  const std::string word = word_of(name);
  if (word == "arena1") return arena1();
  if (word == "literal") return config::parse_toml(embedded::clash_literal, "literal.toml");
  return std::nullopt;
}

config::Settings from_file(const config::Reader& reader, const config::Setting& name) {
  if (name.foreign) reader.fail("rule_set", "must be arena1, literal or ladder here; give a file's options themselves");
  const auto* path = std::get_if<std::string>(&name.value);
  if (path == nullptr || !lower_case(*path).ends_with(".toml")) {
    reader.fail("rule_set", "must be arena1, literal, ladder or the path of a .toml file, not " +
                                quote(config::to_toml(name.value)));
  }
  try {
    config::Settings layer = config::load_toml(parse_path(*path, name.folder));
    if (layer.empty()) throw UsageError(*path + " sets nothing");
    return layer;
  } catch (const UsageError& error) {
    reader.fail("rule_set", concat("cannot be loaded: ", error.what()));
  }
}

void underlay_with_base(config::Reader& reader, config::Settings layer) {
  const auto base = layer.extract("base");
  if (const auto nested = layer.find("rule_set"); nested != layer.end()) {
    throw UsageError(nested->second.origin + ": 'rule_set' cannot be set inside a rule set; did you mean 'base'?");
  }
  reader.underlay(layer);
  if (base.empty()) return;
  auto below = built_in(base.mapped());
  if (!below) {
    throw UsageError(concat(base.mapped().origin, ": 'base' must be arena1, literal or ladder, not ",
                            quote(config::to_toml(base.mapped().value))));
  }
  underlay_with_base(reader, std::move(*below));
}

}  // namespace

void underlay_rule_set(config::Reader& reader) {
  if (const auto name = reader.take("rule_set")) {
    auto layer = built_in(*name);
    underlay_with_base(reader, layer ? std::move(*layer) : from_file(reader, *name));
  }
  reader.underlay(arena1());
}

std::optional<config::Settings> ladder_options(config::Reader& reader) {
  const auto given = reader.take("rule_set");
  if (!given) return std::nullopt;
  const auto* list = std::get_if<config::List>(&given->value);
  config::Settings options;
  bool is_ladder = false;
  for (const config::Value& item : list != nullptr ? *list : config::List(1, given->value)) {
    config::Setting name = *given;
    name.value = item;
    if (word_of(name) == "arena1" || word_of(name) == "literal") return std::nullopt;
    config::Settings layer = word_of(name) == "ladder" ? config::Settings{{"base", name}} : from_file(reader, name);
    const auto base = layer.extract("base");
    if (base && word_of(base.mapped()) != "ladder") return std::nullopt;
    is_ladder = is_ladder || base;
    layer.merge(options);
    options = std::move(layer);
  }
  return is_ladder ? std::optional(options) : std::nullopt;
}

bool is_built_in(const config::Setting& setting) {
  return setting.origin.starts_with("arena1.toml:") || setting.origin.starts_with("literal.toml:");
}

}  // namespace palestra::clash
