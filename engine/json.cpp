#include "engine/json.hpp"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace palestra {
namespace {

/// With its sections. Each option repeats those, so without a limit they would take quadratic memory.
constexpr std::size_t longest_option_name = 256;

[[noreturn]] void refuse(std::string_view name, std::string_view wanted, const Json& value) {
  throw std::runtime_error(concat(quote(name), " must be ", wanted, ", not ", quote(to_line(value))));
}

/// Many languages write 3 as 3.0. From 2^53 on, such a number may not be the one that was written.
bool is_whole(const Json& value) {
  if (value.is_number_unsigned()) return value.get<std::uint64_t>() <= INT64_MAX;
  if (!value.is_number_float()) return value.is_number_integer();
  const double number = value.get<double>();
  return std::trunc(number) == number && std::abs(number) < 0x1p53;
}

Json value_to_json(const config::Value& value) {
  const auto convert = []<class T>(const T& held) -> Json {
    if constexpr (std::same_as<T, config::List>) {
      Json list = Json::array();
      for (const config::Value& item : held) list.push_back(value_to_json(item));
      return list;
    } else {
      return held;
    }
  };
  return std::visit(convert, value);
}

config::Value value_from_json(const Json& json, std::string_view key) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number_integer()) return as_integer(json, key, INT64_MIN, INT64_MAX);
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  if (!json.is_array()) refuse(key, "a number, text, true, false or a list", json);
  config::List list;
  for (const Json& item : json) list.push_back(value_from_json(item, key));
  return list;
}

void flatten(const Json& object, const std::string& prefix, const std::string& origin, config::Settings& settings) {
  for (const auto& [name, value] : object.items()) {
    const std::string typed = prefix + name;
    const std::string key = lower_case(typed);
    if (key.size() > longest_option_name) {
      throw std::runtime_error(concat(origin, ": ", quote(key), " is longer than ", longest_option_name, " bytes"));
    }
    if (value.is_object()) {
      flatten(value, typed + '.', origin, settings);
    } else if (!settings.emplace(key, config::Setting{value_from_json(value, key), origin, {}, false, typed}).second) {
      throw std::runtime_error(concat(origin, ": ", quote(key), " is set twice"));
    }
  }
}

}  // namespace

std::string to_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void check_keys(const Json& object, std::string_view name, std::initializer_list<std::string_view> known) {
  if (!object.is_object()) refuse(name, "an object", object);
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    const std::string other = nearest(lower_case(key), std::vector<std::string>(known.begin(), known.end()));
    throw std::runtime_error(
        concat(quote(key), " is not a known key of ", quote(name), "; did you mean '", other, "'?"));
  }
}

const Json& member(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  if (found == object.end()) throw std::runtime_error(quote(key) + " is missing");
  return *found;
}

std::int64_t as_integer(const Json& value, std::string_view name, std::int64_t least, std::int64_t most) {
  if (!is_whole(value) || value.get<std::int64_t>() < least || value.get<std::int64_t>() > most) {
    refuse(name, concat("a whole number from ", least, " to ", most), value);
  }
  return value.get<std::int64_t>();
}

const std::string& as_text(const Json& value, std::string_view name) {
  if (!value.is_string()) refuse(name, "text", value);
  return value.get_ref<const std::string&>();
}

const Json& as_list(const Json& value, std::string_view name, std::size_t shortest, std::size_t longest) {
  if (!value.is_array() || value.size() < shortest || value.size() > longest) {
    refuse(name, shortest == longest ? concat("a list of ", longest) : concat("a list of ", shortest, " to ", longest),
           value);
  }
  return value;
}

Json settings_to_json(const config::Settings& settings) {
  Json object = Json::object();
  for (const auto& [key, setting] : settings) {
    Json* place = &object;
    std::istringstream parts(written_key(key, setting));
    for (std::string part; std::getline(parts, part, '.');) place = &(*place)[part];
    *place = value_to_json(setting.value);
  }
  return object;
}

config::Settings settings_from_json(const Json& object, const std::string& origin) {
  if (!object.is_object()) refuse(origin, "an object", object);
  config::Settings settings;
  flatten(object, "", origin, settings);
  for (const auto& [key, setting] : settings) {
    if (('.' + key + '.').find("..") != std::string::npos) throw std::runtime_error(origin + ": an option has no name");
    const auto inner = settings.lower_bound(key + '.');
    if (inner != settings.end() && inner->first.starts_with(key + '.')) {
      throw std::runtime_error(concat(origin, ": ", quote(key), " is both an option and a section"));
    }
  }
  return settings;
}

}  // namespace palestra
