#pragma once

#include <mutex>

#include "policies/ruleset_cache.hpp"
#include "server/metrics.hpp"
#include "server/requests.hpp"

namespace palestra::server {

/// A player on offer, as it was at one time. Any thread may use it.
class RegisteredPlayer {
 public:
  RegisteredPlayer(const GameEntry& game, Contestant contestant)
      : game_(game),
        contestant_(std::move(contestant)),
        outside_ruleset_(contestant_.policy ? contestant_.policy->outside_ruleset() : nullptr) {}

  const GameEntry& game() const { return game_; }
  const Contestant& contestant() const { return contestant_; }
  const std::string& name() const { return contestant_.name; }
  /// Null unless it plays an outside environment, whose spaces it then carries.
  const std::shared_ptr<const Ruleset>& outside_ruleset() const { return outside_ruleset_; }

  /// It may be shared by all who ask, so a bot is only for `Player::answer`. Throws `UsageError` if it has no
  /// levels, or was not trained for the rules.
  std::shared_ptr<Player> player(const PlayerChoice& choice, const Ruleset& ruleset) const;

 private:
  const GameEntry& game_;
  Contestant contestant_;
  std::shared_ptr<const Ruleset> outside_ruleset_;
  mutable std::once_flag made_;
  mutable std::shared_ptr<Player> player_;
};

/// The players on offer. A request can only pick among them, so no name in it ever opens a file. Any thread may use it.
class PlayerRegistry {
 public:
  /// Each game's champion and bots, and those of `extra`, each NAME=PLAYER. Throws `UsageError`.
  PlayerRegistry(const Catalogue& catalogue, const std::vector<std::string>& extra);

  /// The catalogue's, or an outside environment that some policy plays. The latter is only a name, and runs nothing.
  const GameEntry& game(std::string_view name) const;
  /// `game` is the entry under the rules to be played.
  std::shared_ptr<const RegisteredPlayer> find(const GameEntry& game, const PlayerChoice& choice) const;
  /// Under any of the game's rules.
  bool may_be_a_bot(const GameEntry& game, const PlayerChoice& choice) const;
  std::vector<std::shared_ptr<const RegisteredPlayer>> all() const;
  Json describe() const;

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
  /// Null if there is none of that name.
  std::shared_ptr<const RegisteredPlayer> offered(const GameEntry& game, const std::string& name) const;
  void add_extra(const std::string& name, const std::string& player);
  void load(WatchedFile& watched);
  /// A policy, in the game that it names, which it returns. That must be `earlier_game`, if there is one.
  const GameEntry& offer(const std::string& name, const Contestant& contestant, const std::string& source,
                         const GameEntry* earlier_game = nullptr);
  void put(const GameEntry& game, const std::string& name, Contestant contestant);

  const Catalogue& catalogue_;
  std::map<std::string, GameEntry> outside_games_;  ///< By name in lower case. Only the constructor adds any.
  std::vector<WatchedFile> watched_;
  mutable std::mutex mutex_;
  std::map<std::string, std::map<std::string, std::shared_ptr<const RegisteredPlayer>>> by_game_;
};

}  // namespace palestra::server
