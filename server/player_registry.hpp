#pragma once

#include <mutex>

#include "policies/ruleset_cache.hpp"
#include "server/metrics.hpp"
#include "server/requests.hpp"

namespace palestra::server {

/// The players on offer. A request can only pick among them, so no name in it ever opens a file. Any thread may use it.
class PlayerRegistry {
 public:
  /// Each game's champion and bots, and those of `extra`, each NAME=PLAYER. Throws `UsageError`.
  PlayerRegistry(const Catalogue& catalogue, const std::vector<std::string>& extra);

  /// The catalogue's, or an outside environment that some policy plays. The latter is only a name, and runs nothing.
  const GameEntry& game(std::string_view name) const;
  /// `game` is the entry under the rules to be played.
  std::shared_ptr<const OfferedPlayer> find(const GameEntry& game, const PlayerChoice& choice) const;
  /// Null if there is none of that name.
  std::shared_ptr<const OfferedPlayer> offered(const GameEntry& game, const std::string& name) const;
  /// Under any of the game's rules.
  bool may_be_a_bot(const GameEntry& game, const PlayerChoice& choice) const;
  std::vector<std::shared_ptr<const OfferedPlayer>> all() const;
  Json describe() const;
  /// Offers a player that is known to fit the game, in place of any of that name.
  void put(const GameEntry& game, const std::string& name, Contestant contestant);

  /// Reloads the policy files that have changed. If one is unusable, the old policy stays. One thread at a time.
  void refresh(ServerMetrics& metrics);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  struct WatchedFile {
    std::string name;
    std::filesystem::path file;
    Stamp stamp;
    const GameEntry* game = nullptr;
  };

  static Stamp stamp_of(const std::filesystem::path& file);
  /// The range of each numeric rule that is in no section.
  Json limits_of(const GameEntry& game, const Ruleset& defaults) const;
  void add_extra(const std::string& name, const std::string& player);
  void load(WatchedFile& watched);
  /// A policy, in the game that it names, which it returns. That must be `earlier_game`, if there is one.
  const GameEntry& offer(const std::string& name, const Contestant& contestant, const std::string& source,
                         const GameEntry* earlier_game = nullptr);

  const Catalogue& catalogue_;
  std::map<std::string, GameEntry> outside_games_;  ///< By name in lower case. Only the constructor adds any.
  std::vector<WatchedFile> watched_;
  mutable std::mutex mutex_;
  std::map<std::string, std::map<std::string, std::shared_ptr<const OfferedPlayer>>> by_game_;
  mutable std::map<std::string, Json> limits_;  ///< By game, once they have been asked for.
};

}  // namespace palestra::server
