// A bot's memory on the disk. docs/formats.md describes the file.
#pragma once

#include <filesystem>

#include "policies/catalogue.hpp"
#include "policies/profile_memory.hpp"

namespace palestra {

/// Whose memory a file holds.
struct MemoryOwner {
  std::string game;
  std::string bot;
};

/// The sole right to write a memory's file. It is the kernel's lock on `FILE.lock`, and so ends with the process.
class MemoryFileLock {
 public:
  explicit MemoryFileLock(const std::filesystem::path& file);
  MemoryFileLock(const MemoryFileLock&) = delete;
  MemoryFileLock& operator=(const MemoryFileLock&) = delete;
  ~MemoryFileLock();

  /// False if another process has the right.
  bool held() const { return descriptor_ >= 0; }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

/// Throws, naming the file and the cause and changing nothing, if it is damaged, of a newer format, or another bot's.
void load_memory(const std::filesystem::path& file, const MemoryOwner& owner, Memory& memory);

/// Writes the file whole or not at all. If another process holds it, or has written it since the memory was loaded,
/// this writes a new file beside it instead, and throws, naming both.
void save_memory(const std::filesystem::path& file, const MemoryOwner& owner, Memory& memory);
/// For a process that has held the lock since before it loaded the file.
void save_memory(const std::filesystem::path& file, const MemoryOwner& owner, const Memory& memory,
                 const MemoryFileLock& lock);

/// The memory in a file, whichever player's it is.
std::shared_ptr<const ProfileMemory> read_memory(const std::filesystem::path& file, const Catalogue& catalogue);

}  // namespace palestra
