#include "policies/level.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/reals.hpp"

namespace palestra {

double parse_level(std::string_view text) {
  const std::string word = lower_case(trim(text));
  if (const auto name = std::ranges::find(level_names, word); name != level_names.end()) {
    return named_levels[name - level_names.begin()];
  }
  if (const auto level = parse_real(word); level && *level >= 0 && *level <= expert_level) return *level;
  throw UsageError("the level must be easy, normal, hard or expert, or a number from 0 to 1, not " + quote(text));
}

std::string spell_level(double level) {
  if (const auto named = std::ranges::find(named_levels, level); named != named_levels.end()) {
    return std::string(level_names[named - named_levels.begin()]);
  }
  return spell_real(level);
}

}  // namespace palestra
