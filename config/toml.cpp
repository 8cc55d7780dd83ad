#include "config/toml.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "config/toml_library.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/parse.hpp"
#include "core/reals.hpp"

namespace palestra::config {
namespace {

/// `where` names the source, line and key.
void check_depth(int depth, const std::string& where) {
  if (depth > max_nesting) throw UsageError(concat(where, " is nested more than ", max_nesting, " deep"));
}

/// The parser takes a frame of the stack for each part of a dotted key, before its depth can be checked.
void check_dots(std::string_view text, const std::filesystem::path& source) {
  constexpr int most_in_a_line = 500;
  int line = 1;
  for (int dots = 0; const char letter : text) {
    if (letter == '\n') ++line;
    dots = letter == '\n' ? 0 : dots + static_cast<int>(letter == '.');
    if (dots <= most_in_a_line) continue;
    throw UsageError(concat(source.string(), ':', line, ": it has over ", most_in_a_line,
                            " dots, so it is nested more than ", max_nesting, " deep or far too long"));
  }
}

/// TOML reads 100.000 as 100. It stays text, so that it is refused as a count and taken as any other number.
Value number_as_typed(const toml::value<double>& node, std::string_view text) {
  const double number = node.get();
  if (std::trunc(number) != number || std::abs(number) >= 1000) return number;
  for (auto line = node.source().begin.line; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  text = text.substr(0, text.find_first_of("#\n"));
  const std::string grouped = concat(static_cast<int>(number), ".000");
  const auto at = text.find(grouped);
  const bool typed_so =
      at != std::string_view::npos && text.find_first_of("0123456789eE", at + grouped.size()) != at + grouped.size();
  return typed_so ? Value(grouped) : Value(number);
}

Value to_value(const toml::node& node, std::string_view text, const std::string& where, int depth) {
  check_depth(depth, where);
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* number = node.as_floating_point()) return number_as_typed(*number, text);
  if (const auto* string = node.as_string()) return string->get();
  if (!node.is_array()) throw UsageError(concat(where, " cannot hold a ", node.type()));
  List list;
  for (const toml::node& item : *node.as_array()) list.push_back(to_value(item, text, where, depth + 1));
  return list;
}

void flatten(const toml::table& table, std::string_view text, const std::string& prefix,
             const std::filesystem::path& source, int depth, Settings& settings) {
  for (const auto& [name, node] : table) {
    const std::string typed = prefix + std::string(name.str());
    const std::string key = lower_case(typed);
    const std::string origin = concat(source.string(), ':', name.source().begin.line);
    const std::string where = concat(origin, ": ", quote(key));
    check_depth(depth, where);
    if (const auto* inner = node.as_table()) {
      flatten(*inner, text, typed + '.', source, depth + 1, settings);
    } else if (!settings
                    .emplace(key,
                             Setting{to_value(node, text, where, depth), origin, source.parent_path(), false, typed})
                    .second) {
      throw UsageError(concat(where, " is also set at ", settings.at(key).origin));
    }
  }
}

/// `relative_to.KEY = FOLDER` makes the paths in KEY start from that folder, and not from the file's.
void apply_relative_to(Settings& settings) {
  for (const auto& [key, base] : under(settings, "relative_to")) {
    const auto* folder = std::get_if<std::string>(&base.value);
    if (folder == nullptr)
      throw UsageError(concat(base.origin, ": ", quote("relative_to." + key), " must be a folder"));
    if (settings.contains(key)) settings.at(key).folder = parse_path(*folder, base.folder);
    settings.erase("relative_to." + key);
  }
}

void check_size(std::string_view text, const std::string& source) {
  if (text.size() > max_toml_bytes) {
    throw UsageError(concat(source, " is larger than the limit of ", max_toml_bytes, " bytes"));
  }
}

struct Speller {
  std::string operator()(bool flag) const { return flag ? "true" : "false"; }
  std::string operator()(std::int64_t integer) const { return std::to_string(integer); }
  /// toml++ would print 0.1 as 0.10000000000000001.
  std::string operator()(double number) const {
    const std::string text = spell_real(number);
    return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
  }
  std::string operator()(const std::string& text) const {
    std::ostringstream quoted;
    quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
    return quoted.str();
  }
  std::string operator()(const List& list) const {
    std::vector<std::string> items(list.size());
    std::ranges::transform(list, items.begin(), [](const Value& item) { return to_toml(item); });
    return concat('[', join(items), ']');
  }
};

}  // namespace

Settings load_toml(const std::filesystem::path& file) {
  try {
    return parse_toml(read_file(file, max_toml_bytes), file);
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }
}

Settings parse_toml(std::string_view text, const std::filesystem::path& source) {
  check_size(text, source.string());
  check_dots(text, source);
  Settings settings;
  try {
    flatten(toml::parse(text), text, "", source, 1, settings);
  } catch (const toml::parse_error& error) {
    throw UsageError(concat(source.string(), ':', error.source().begin.line, ": ", error.description()));
  }
  apply_relative_to(settings);
  return settings;
}

void assign(Settings& settings, std::string_view assignment, const std::string& origin) {
  check_size(assignment, origin);
  const auto equals = assignment.find('=');
  if (equals == std::string_view::npos) throw UsageError(concat(origin, ": ", quote(assignment), " is not KEY=VALUE"));
  const std::string typed(trim(assignment.substr(0, equals)));
  const std::string key = lower_case(typed);
  const std::string_view text = trim(assignment.substr(equals + 1));
  if (text.empty()) {
    throw UsageError(concat(origin, ": ", quote(key), " has no value. For empty text, write ", quote(key + "=\"\"")));
  }
  Value value;
  try {
    value = to_value(toml::parse(concat("value = ", text)).at("value"), text, concat(origin, ": ", quote(key)), 1);
  } catch (const toml::parse_error&) {
    value = std::string(text);
  }
  settings[key] = {std::move(value), origin, {}, false, typed};
}

std::string to_toml(const Settings& settings) {
  std::map<std::string, std::string> sections;
  for (const auto& [name, setting] : settings) {
    const std::string key = written_key(name, setting);
    const auto dot = key.rfind('.');
    const bool top_level = dot == std::string::npos;
    sections[top_level ? "" : key.substr(0, dot)] +=
        concat(top_level ? key : key.substr(dot + 1), " = ", to_toml(setting.value), '\n');
  }
  std::string text;
  for (const auto& [name, lines] : sections) text += name.empty() ? lines : concat("\n[", name, "]\n", lines);
  return text;
}

std::string to_toml(const Value& value) { return std::visit(Speller{}, value); }

std::string in_words(const Settings& settings, std::string_view prefix) {
  std::vector<std::string> parts;
  for (const auto& [key, setting] : settings)
    parts.push_back(concat(prefix, written_key(key, setting), " = ", to_toml(setting.value)));
  return join(parts);
}

}  // namespace palestra::config
