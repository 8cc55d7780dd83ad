// Checked access to the members of JSON that may be left out. One that is null counts as absent.
#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "engine/json.hpp"

namespace palestra {

inline const Json& optional_member(const Json& object, std::string_view key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

inline std::optional<std::int64_t> optional_count(const Json& object, std::string_view key) {
  const Json& value = optional_member(object, key);
  return value.is_null() ? std::nullopt : std::optional(as_integer(value, key, 0, INT64_MAX));
}

inline std::optional<std::string> optional_text(const Json& object, std::string_view key) {
  const Json& value = optional_member(object, key);
  return value.is_null() ? std::nullopt : std::optional(as_text(value, key));
}

}  // namespace palestra
