#include "config/settings.hpp"

namespace palestra::config {

std::string written_key(std::string key, const Setting& setting) {
  const std::size_t length = setting.keeps_case ? std::min(key.size(), setting.spelling.size()) : 0;
  return key.replace(key.size() - length, length, setting.spelling, setting.spelling.size() - length, length);
}

Settings under(const Settings& settings, std::string_view section) {
  const std::string prefix = section.empty() ? "" : std::string(section) + '.';
  Settings inside;
  for (const auto& [key, setting] : settings) {
    if (key.starts_with(prefix)) inside.emplace(key.substr(prefix.size()), setting);
  }
  return inside;
}

Settings differences(const Settings& settings, const Settings& base) {
  Settings changed;
  for (const auto& [key, setting] : settings) {
    const auto before = base.find(key);
    if (before == base.end() || before->second != setting) changed.emplace(key, setting);
  }
  return changed;
}

}  // namespace palestra::config
