#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace palestra::config {

struct Value;
using List = std::vector<Value>;

struct Value : std::variant<bool, std::int64_t, double, std::string, List> {
  using variant::variant;
};

struct Setting {
  Value value;
  std::string origin;            ///< For messages: "truco.toml:12" or "--set".
  std::filesystem::path folder;  ///< What a relative path in the value is relative to.
  bool foreign = false;          ///< It came in a request, and so may not name a file.
  std::string spelling;          ///< The end of its key, in the letter case that was typed.
  bool keeps_case = false;       ///< It is written with that spelling, as a keyword argument must be.

  bool operator==(const Setting& other) const { return value == other.value; }
};

/// Values by lower-case dotted key, as the user gave them. A `Reader` checks them.
using Settings = std::map<std::string, Setting, std::less<>>;

/// The key as it is to be written.
std::string written_key(std::string key, const Setting& setting);

/// The settings whose keys start with `section.`, with that part removed.
Settings under(const Settings& settings, std::string_view section);

/// The settings that `base` lacks, or holds with another value.
Settings differences(const Settings& settings, const Settings& base);

}  // namespace palestra::config
