#pragma once

#include <atomic>

#include "server/bot_memory_store.hpp"
#include "server/table.hpp"
#include "server/table_file.hpp"

namespace palestra::server {

/// A table from its opening to its closing, with the file that keeps it across restarts. Only the holder of `mutex`
/// may use it, except where a member says otherwise.
class TableSession {
 public:
  using Clock = std::chrono::steady_clock;

  /// With a null folder, it has no file.
  TableSession(ServerContext& context, BotMemoryStore& memories, const FolderLock* folder, std::string id);

  /// Deals the match that a request asks for, and returns the reply.
  Json open(OpenTable request);
  /// Seats a guest, and returns the reply.
  Json join(const Acceptance& acceptance);
  /// Takes up a table that is on the disk. Throws if its file is damaged, or its players are gone. Its moves are
  /// played again only when it is next used, so that a restart is quick.
  void adopt_file();
  Table& table();

  /// Writes what has changed. On a failure, the changes wait for the next call of this.
  void save();
  void save_or_warn();
  /// Deletes the file.
  void close();
  bool closed() const { return closed_; }

  // Any thread may use these.
  const std::string& id() const { return id_; }
  bool over() const { return over_; }
  bool save_failed() const { return save_failed_; }
  Clock::time_point last_used() const { return used_; }
  void mark_used() { used_ = Clock::now(); }

  std::mutex mutex;

 private:
  /// A table that is restored from its file has its secrets in the `stored` setup. A new one has null.
  std::unique_ptr<Table> make_table(const OpenTable& request, const Json& stored);
  /// The champion or, if that does not know the rules, the first policy at the table.
  Table::Advice advice_for(const GameEntry& game, const std::shared_ptr<const Ruleset>& ruleset) const;
  void expect_room_for(const std::string& person) const;
  std::unique_ptr<Table> stored_table(const Json& setup);

  ServerContext& context_;
  BotMemoryStore& memories_;
  std::string id_;
  std::optional<TableFile> file_;
  std::unique_ptr<Table> table_;                               ///< Null until an adopted one is used.
  std::vector<std::shared_ptr<const OfferedPlayer>> players_;  ///< Those at the table.
  bool closed_ = false;
  std::atomic<bool> over_ = false;
  std::atomic<bool> save_failed_ = false;
  std::atomic<Clock::time_point> used_ = Clock::now();
};

}  // namespace palestra::server
