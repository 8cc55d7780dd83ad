#pragma once

#include <map>

#include "cli/commands.hpp"
#include "policies/contestant.hpp"
#include "policies/memory_file.hpp"

namespace palestra::cli {

void warn_of_other_rules(const Contestant& contestant, const Ruleset& ruleset);

/// For an answer: a line for each player that was named as `RUN@N`, on which snapshot that is; or the key `snapshots`.
std::string on_snapshots(std::span<const Contestant> players);
Json with_snapshots(Json answer, std::span<const Contestant> players);

/// The game's rules. A survey of an outside environment may come out differently each time, so what it found for the
/// first of these players that was trained there, with the same keywords, is added.
config::Settings rules_for_players(const GameArguments& game, const std::vector<std::string>& words);

/// The players that a command line names. A name that is given twice is one player, with one memory.
class Players {
 public:
  struct Named {
    std::string name;  ///< What other players know it by.
    Player* player;
  };

  Players(const GameEntry& game, const Ruleset& ruleset) : game_(game), ruleset_(ruleset) {}

  /// Warns of a policy that was trained for other rules.
  Named find(const std::string& word);
  const std::vector<Contestant>& found() const { return found_; }

  /// These three are for the one player so far that has a memory. They throw `UsageError` if there is not exactly one.
  void load_memory(const std::filesystem::path& file) const;
  void save_memory(const std::filesystem::path& file) const;
  /// Finds out before any game is played whether the file can be used, and loads it if it exists.
  void open_memory(const std::filesystem::path& file, const std::optional<std::string>& record) const;

 private:
  struct Made {
    std::string bot;
    std::unique_ptr<Player> player;
  };

  const Made& owner_of_memory() const;

  const GameEntry& game_;
  const Ruleset& ruleset_;
  std::map<std::string, Made> made_;
  std::vector<Contestant> found_;
};

}  // namespace palestra::cli
