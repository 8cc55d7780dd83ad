#include "learner/run/run_folder.hpp"

#include <regex>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/log.hpp"
#include "learner/run/tensorboard/event_file.hpp"

namespace palestra {

namespace fs = std::filesystem;

namespace {

/// What `AtomicFile` leaves of one of a run's files, if the process is killed.
bool is_half_written(const fs::path& file) {
  static const std::regex name(
      R"((\d{8,}\.(safetensors|rollout)|policy\.safetensors|config\.toml)(\.[0-9a-f]+)?\.part)");
  return std::regex_match(file.filename().string(), name);
}

bool is_in_use(const fs::path& ours) {
  if (!is_directory(ours)) return exists(ours);
  return !std::ranges::all_of(fs::directory_iterator(ours), is_half_written, &fs::directory_entry::path);
}

FolderLock lock_for_training(const RunFiles& run) {
  for (const fs::path& ours :
       {run.policy(), run.config(), run.history(), run.provenance(), run.pool(), run.snapshots(), run.checkpoints()}) {
    if (!is_in_use(ours) || run.has_checkpoints()) continue;
    throw UsageError(concat(run.path().string(), " is not a run's folder, and training would overwrite its ",
                            ours.filename().string(), "; choose another with --out"));
  }
  auto lock = FolderLock::acquire(run.path());
  if (lock) return std::move(*lock);
  throw std::runtime_error(run.path().string() +
                           " is in use by another train; stop that one, or choose another with --out");
}

}  // namespace

void set_aside(const fs::path& file, const std::string& suffix) {
  fs::path aside = file;
  do {
    aside += suffix;
  } while (exists(aside));
  fs::rename(file, aside);
}

RunFolder::RunFolder(const fs::path& folder)
    : RunFiles(folder), created_(!exists(folder)), lock_(lock_for_training(RunFiles(folder))) {}

RunFolder::~RunFolder() {
  // A run that failed before its first checkpoint leaves nothing behind.
  try {
    const fs::path folder = lock_.path();
    if (created_ && !exists(folder / "checkpoints") && fs::remove(folder / "lock")) fs::remove(folder);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is gone, or holds something else now
  }
}

fs::path RunFiles::sampler_state(std::int64_t version) const {
  return numbered_file(checkpoints(), version).replace_extension(".rollout");
}

bool RunFiles::holds(const fs::path& file) const {
  const auto resolved = [](const fs::path& any) { return weakly_canonical(absolute(any)); };
  const fs::path target = resolved(file);
  const auto is = [&](const fs::path& other) {
    return [&, other](const fs::path& ours) { return resolved(ours) == other; };
  };
  return std::ranges::any_of(std::array{policy(), config(), history(), provenance(), path() / "lock", checkpoints(),
                                        pool(), snapshots()},
                             is(target)) ||
         std::ranges::any_of(std::array{checkpoints(), pool(), snapshots()}, is(target.parent_path())) ||
         (target.parent_path() == resolved(path()) && EventFile::is_ours(target));
}

std::optional<Checkpoint> RunFiles::newest_checkpoint() const {
  auto versions = numbered_files(checkpoints());
  if (versions.empty() && !exists(policy())) return std::nullopt;
  for (; !versions.empty(); versions.pop_back()) {
    const fs::path file = numbered_file(checkpoints(), versions.back());
    const std::string bytes = read_file(file, TensorFile::max_bytes);
    try {
      return Checkpoint::parse(bytes);
    } catch (const NewerFormat& error) {
      throw std::runtime_error(concat("cannot resume from ", file.string(), ": ", error.what()));
    } catch (const std::runtime_error& error) {
      log_warning("skipping the damaged checkpoint ", file.string(), ": ", error.what());
    }
  }
  throw std::runtime_error(concat("cannot resume: ", checkpoints().string(),
                                  " holds no whole checkpoint. Nothing was changed; start afresh with another --out"));
}

void RunFolder::tidy(const Checkpoint& start) const {
  const auto set_later_aside = [&](const fs::path& folder, std::int64_t last, const std::string& suffix) {
    for (const std::int64_t other : numbered_files(folder)) {
      if (other > last) set_aside(numbered_file(folder, other), suffix);
    }
  };
  const std::int64_t version = start.version;
  if (has_checkpoints() && numbered_files(checkpoints()).back() > version) {
    log_warning("going back to update ", version,
                "; the later policy and snapshots are kept, with .later after their names");
    if (exists(policy())) set_aside(policy(), ".later");
    set_later_aside(pool(), version, ".later");
    set_later_aside(snapshots(), start.policy.decisions, ".later");
    set_later_aside(checkpoints(), version, ".damaged");
  }
  for (const std::int64_t decisions : numbered_files(snapshots())) {
    if (decisions > start.policy.decisions) fs::remove(numbered_file(snapshots(), decisions));
  }
  for (const fs::path& folder : {path(), checkpoints(), pool(), snapshots()}) {
    if (!exists(folder)) continue;
    for (const fs::path& file : fs::directory_iterator(folder)) {
      const bool orphan = file.extension() == ".rollout" && folder == checkpoints() &&
                          !exists(fs::path(file).replace_extension(".safetensors"));
      if (orphan || is_half_written(file)) fs::remove(file);
    }
  }
}

void RunFolder::save(const Checkpoint& checkpoint, int keep) const {
  create_directories(checkpoints());
  write_file(numbered_file(checkpoints(), checkpoint.version), checkpoint.to_bytes());
  if (!checkpoint.league.chosen || !exists(policy())) write_file(policy(), checkpoint.policy.to_bytes());
  const auto versions = numbered_files(checkpoints());
  for (std::ptrdiff_t i = 0; i < std::ssize(versions) - keep; ++i) {
    fs::remove(sampler_state(versions[i]));
    fs::remove(numbered_file(checkpoints(), versions[i]));
  }
}

}  // namespace palestra
