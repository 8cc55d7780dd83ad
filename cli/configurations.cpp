#include "cli/configurations.hpp"

#include <ranges>

#include "config/toml.hpp"
#include "core/error.hpp"

namespace palestra::cli {

Configurations::Configurations(const Catalogue& catalogue, const Presets& presets) {
  for (const std::string& game : catalogue.names()) {
    presets_[game] =
        concat("game = ", config::to_toml(game), "\ndecisions = 10_000_000\n", "evaluation.players = [\"random\"]");
  }
  for (const auto& [name, toml] : presets) presets_[lower_case(name)] = toml;
}

/// A folder, such as that of a run, hides no preset.
bool Configurations::is_preset(const std::string& word) const {
  std::error_code absent;
  const std::filesystem::file_status file = std::filesystem::status(word, absent);
  return (presets_.contains(lower_case(word)) || OutsideName::parse(word)) && (!exists(file) || is_directory(file));
}

config::Settings Configurations::load(const std::string& word) const {
  if (is_preset(word) && OutsideName::parse(word)) return {{"game", {word, "the command line", {}}}};
  if (is_preset(word)) return config::parse_toml(presets_.at(lower_case(word)), "preset " + lower_case(word));
  std::error_code absent;
  if (std::filesystem::exists(word, absent) || word.find_first_of("./") != std::string::npos)
    return config::load_toml(word);
  throw UsageError(concat(quote(word), " is not a file, or a preset (", join(preset_names()),
                          "), or an environment such as gymnasium:CartPole-v1"));
}

std::vector<std::string> Configurations::preset_names() const {
  const auto names = std::views::keys(presets_);
  return {names.begin(), names.end()};
}

}  // namespace palestra::cli
