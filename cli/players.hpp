#pragma once

#include <map>

#include "policies/contestant.hpp"
#include "policies/memory_file.hpp"

namespace palestra::cli {

void warn_of_other_rules(const Contestant& contestant, const Ruleset& ruleset);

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

  /// These two are for the one player so far that has a memory. They throw `UsageError` if there is not exactly one.
  void load_memory(const std::filesystem::path& file) const;
  void save_memory(const std::filesystem::path& file) const;
  void expect_one_memory() const { owner_of_memory(); }

 private:
  struct Made {
    std::string bot;
    std::unique_ptr<Player> player;
  };

  const Made& owner_of_memory() const;

  const GameEntry& game_;
  const Ruleset& ruleset_;
  std::map<std::string, Made> made_;
};

}  // namespace palestra::cli
