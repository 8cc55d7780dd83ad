#include "policies/player_names.hpp"

#include "core/error.hpp"
#include "policies/policy.hpp"

namespace palestra {

bool is_builtin_player(std::string_view word, const GameEntry& game) {
  const std::string lowered = lower_case(word);
  const std::string name = lowered.substr(0, lowered.find(':'));
  const auto has_bot = [&](const GameEntry& entry) { return entry.bots.contains(name); };
  return lowered.starts_with(builtin_prefix) || name == "champion" || has_bot(game) ||
         std::ranges::any_of(game.variants, has_bot);
}

void refuse_ambiguous_player(const std::string& word, const GameEntry& game, const std::filesystem::path& folder) {
  if (lower_case(word).starts_with(builtin_prefix) || !is_builtin_player(word, game)) return;
  std::error_code unreadable;
  if (!exists(folder / word.substr(0, word.find(':')) / Policy::file_in_run, unreadable)) return;
  throw UsageError(concat(quote(word), " is both a built-in player and a run's folder here. Write ./", word,
                          " for the run, or ", builtin_prefix, word, " for the other"));
}

}  // namespace palestra
