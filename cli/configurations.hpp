#pragma once

#include "cli/presets.hpp"
#include "policies/catalogue.hpp"

namespace palestra::cli {

/// Finds the configuration that a word names: a file if there is one, or else a preset, in any letter case. An outside
/// environment is a preset that sets only the game.
class Configurations {
 public:
  Configurations(const Catalogue& catalogue, const Presets& presets);

  /// Throws `UsageError`, listing the presets, if the word names nothing.
  config::Settings load(const std::string& word) const;

  bool is_preset(const std::string& word) const;
  std::vector<std::string> preset_names() const;

 private:
  std::map<std::string, std::string> presets_;
};

}  // namespace palestra::cli
