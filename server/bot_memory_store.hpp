#pragma once

#include "core/folder_lock.hpp"
#include "server/server_context.hpp"

namespace palestra::server {

struct SharedMemory;

/// The bots that remember people, each with one memory for all its tables. Any thread may use it.
class BotMemoryStore {
 public:
  /// Loads their memories from the folder, which may be null. Throws if one is damaged.
  BotMemoryStore(const ServerContext& context, const FolderLock* folder);
  ~BotMemoryStore();

  /// For one table. Null for a player that has no memory.
  std::shared_ptr<Player> seat(const OfferedPlayer& registered);
  /// Refuses a newcomer once that player has learnt of too many.
  void expect_room_for(const OfferedPlayer& registered, const std::string& person) const;

  /// Writes the memories that have changed. Players go on playing meanwhile.
  void save();

 private:
  const FolderLock* folder_;
  std::map<std::string, std::unique_ptr<SharedMemory>> by_file_name_;
};

}  // namespace palestra::server
