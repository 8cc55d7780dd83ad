#pragma once

#include <filesystem>

#include "core/folder_lock.hpp"
#include "learner/run/checkpoint.hpp"

namespace palestra {

/// What a run's folder holds. Every file in it is whole at all times, so it can be read while the run trains.
class RunFiles {
 public:
  explicit RunFiles(std::filesystem::path path) : path_(std::move(path)) {}
  virtual ~RunFiles() = default;

  virtual std::filesystem::path path() const { return path_; }
  std::filesystem::path policy() const { return path() / Policy::file_in_run; }
  std::filesystem::path config() const { return path() / "config.toml"; }
  std::filesystem::path history() const { return path() / "metrics.jsonl"; }
  std::filesystem::path provenance() const { return path() / "provenance.jsonl"; }
  std::filesystem::path pool() const { return path() / pool_in_run; }
  std::filesystem::path checkpoints() const { return path() / checkpoints_in_run; }
  std::filesystem::path snapshots() const { return path() / snapshots_in_run; }
  /// What a serial run keeps beside the checkpoint of this version.
  std::filesystem::path sampler_state(std::int64_t version) const;

  bool has_checkpoints() const { return !numbered_files(checkpoints()).empty(); }
  /// Whether the path is one that the run uses, now or later.
  bool holds(const std::filesystem::path& file) const;

  /// The newest whole checkpoint, or nothing for a new run. Warns of damaged ones, and throws if all are.
  std::optional<Checkpoint> newest_checkpoint() const;

 private:
  std::filesystem::path path_;
};

/// A run's folder, locked against other processes for as long as this lives.
class RunFolder : public RunFiles {
 public:
  /// Throws if another process holds the folder, or if it is no run's and has files that a run would overwrite.
  explicit RunFolder(const std::filesystem::path& folder);
  ~RunFolder() override;

  /// It follows a folder that is moved, and throws `std::system_error` once that is deleted.
  std::filesystem::path path() const override { return lock_.path(); }

  /// Before carrying on from a checkpoint: sets later, damaged ones aside, with the policy and snapshots that they led
  /// to, and removes half-written files and the snapshots of updates that no checkpoint kept.
  void tidy(const Checkpoint& start) const;

  /// Writes the checkpoint and then, unless its league has chosen another, its policy. Prunes all but the newest `keep`
  /// checkpoints.
  void save(const Checkpoint& checkpoint, int keep) const;

 private:
  bool created_;
  FolderLock lock_;
};

/// Renames a file that the run cannot use, so that nothing prunes or replaces it.
void set_aside(const std::filesystem::path& file, const std::string& suffix = ".damaged");

}  // namespace palestra
