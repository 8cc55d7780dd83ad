#pragma once

#include "server/table_session.hpp"

namespace palestra::server {

using Job = std::function<void()>;
/// Runs jobs one at a time and in order, beside those of other queues. Posting to it never waits.
using JobQueue = std::function<void(Job)>;
using JobQueueFactory = std::function<JobQueue()>;

/// All the hosted tables, and the calls on them. Any thread may use it, and a call waits only for those at its table.
class SessionManager {
 public:
  /// Locks the --memory folder, and takes up what it holds. Throws if another process has it.
  explicit SessionManager(ServerContext& context);

  /// The queue for a table's calls, which lasts while anyone holds it. This never waits for a table.
  std::shared_ptr<const JobQueue> queue_of(const std::string& id, const JobQueueFactory& make_queue);

  Response open(const OpenTable& request);
  Response view(const ViewTable& request);
  Response move(const PlayMove& request);
  Response record(const GetRecord& request);
  Response hint(const GetHint& request);
  Response review(const GetReview& request);
  Response join(const JoinTable& request);
  Response rematch(const AskRematch& request);
  Response close(const CloseTable& request);

  /// Closes the tables that have been idle for too long, and saves what is unsaved. One thread at a time.
  void tick();
  /// For the end. Saves all that it can, and then throws if anything failed.
  void save();

 private:
  using Clock = std::chrono::steady_clock;
  using Session = std::shared_ptr<TableSession>;
  struct Entry {
    Session session;
    std::weak_ptr<const JobQueue> queue;
  };

  Session new_session(std::string id);
  /// The table that is `spared` does not close to make room for it.
  Json open_table(const OpenTable& request, const std::string& spared);
  /// The table, locked. Throws if there is none.
  std::pair<Session, std::unique_lock<std::mutex>> locked(const std::string& id);
  Response at_table(const SeatCredentials& credentials, const std::function<Response(TableSession&, Seat)>& work);
  /// Returns the finished table that had to give way, if any.
  Session admit(const Session& session, const std::string& spared);
  void discard(TableSession& session);
  std::vector<Session> sessions_where(const std::function<bool(const TableSession&)>& wanted);
  void save_memories_when_due();

  ServerContext& context_;
  std::optional<FolderLock> folder_;
  BotMemoryStore memories_;
  std::mutex mutex_;  ///< Of `tables_`. Its holder never waits for a table's.
  std::map<std::string, Entry> tables_;
  Clock::time_point next_save_;
};

}  // namespace palestra::server
