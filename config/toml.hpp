#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "config/settings.hpp"

namespace palestra::config {

inline constexpr std::size_t max_toml_bytes = std::size_t{64} * 1024;
inline constexpr int max_nesting = 8;

/// Each of these throws `UsageError`, naming the source and the line.
Settings load_toml(const std::filesystem::path& file);
Settings parse_toml(std::string_view text, const std::filesystem::path& source);

/// Applies `KEY=VALUE`. The value is TOML, except that a string needs no quotes.
void assign(Settings& settings, std::string_view assignment, const std::string& origin = "--set");

std::string to_toml(const Settings& settings);
std::string to_toml(const Value& value);

/// For messages: "a = 1, b = 2", with the prefix before each key.
std::string in_words(const Settings& settings, std::string_view prefix = "");

}  // namespace palestra::config
