#pragma once

#include <filesystem>

#include "learner/checkpoint.hpp"
#include "learner/log.hpp"

namespace palestra {

/// Checkpoints and pool members are named by their version: 00000120.safetensors.
std::filesystem::path numbered_file(const std::filesystem::path& folder, std::int64_t version);
/// The versions in a folder, oldest first.
std::vector<std::int64_t> numbered_files(const std::filesystem::path& folder);

/// What a run's folder holds. Every file in it is whole at all times, so it can be read while the run trains.
class RunFiles {
 public:
  explicit RunFiles(std::filesystem::path path) : path_(std::move(path)) {}

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path policy() const { return path_ / Policy::file_in_run; }
  std::filesystem::path config() const { return path_ / "config.toml"; }
  std::filesystem::path history() const { return path_ / "metrics.jsonl"; }
  std::filesystem::path pool() const { return path_ / "pool"; }
  std::filesystem::path checkpoints() const { return path_ / "checkpoints"; }

  /// Whether writing to this path would harm the run.
  bool holds(const std::filesystem::path& file) const;

  /// The newest whole checkpoint, or nothing for a new run. Warns of damaged ones, and throws if all are.
  std::optional<Checkpoint> newest_checkpoint(const Log& log) const;

 private:
  std::filesystem::path path_;
};

/// A run's folder, locked against other processes for as long as this lives. The lock is the kernel's, so it goes
/// with the process however that ends.
class RunFolder : public RunFiles {
 public:
  /// Throws if another process holds the folder, or if it is no run's and has files that a run would overwrite.
  explicit RunFolder(std::filesystem::path folder);
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;
  ~RunFolder();

  /// Before carrying on from `version`: sets later, damaged checkpoints aside, and removes half-written files.
  void tidy(std::int64_t version) const;

  /// Writes the checkpoint and then, unless its league has chosen another, its policy. Prunes all but the newest `keep`
  /// checkpoints.
  void save(const Checkpoint& checkpoint, int keep) const;

 private:
  bool created_ = false;
  int lock_ = -1;
};

}  // namespace palestra
