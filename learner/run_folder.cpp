#include "learner/run_folder.hpp"

#include <charconv>
#include <fcntl.h>
#include <iomanip>
#include <sys/file.h>
#include <unistd.h>

#include "config/error.hpp"
#include "config/files.hpp"
#include "config/text.hpp"

namespace palestra {

namespace fs = std::filesystem;

fs::path numbered_file(const fs::path& folder, std::int64_t version) {
  return folder / concat(std::setw(8), std::setfill('0'), version, ".safetensors");
}

std::vector<std::int64_t> numbered_files(const fs::path& folder) {
  std::vector<std::int64_t> versions;
  if (!exists(folder)) return versions;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string name = file.filename();
    std::int64_t version = 0;
    std::from_chars(name.data(), name.data() + name.size(), version);
    if (file == numbered_file(folder, version)) versions.push_back(version);
  }
  std::ranges::sort(versions);
  return versions;
}

RunFolder::RunFolder(fs::path folder) : RunFiles(std::move(folder)) {
  for (const fs::path& ours : {policy(), config(), history(), pool()}) {
    if (exists(ours) && !exists(checkpoints())) {
      throw UsageError(concat(path().string(), " is not a run's folder, and training would overwrite its ",
                              ours.filename().string(), "; choose another with --out"));
    }
  }
  std::error_code error;
  created_ = create_directories(path(), error);
  if (error) throw std::system_error(error, "cannot make the folder " + path().string());
  // A file, and not the folder itself: NFS locks only what is open for writing.
  lock_ = ::open((path() / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ >= 0 && ::flock(lock_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  ::close(lock_);
  if (cause != EWOULDBLOCK) throw std::system_error(cause, std::generic_category(), "cannot lock " + path().string());
  throw std::runtime_error(path().string() +
                           " is in use by another train; stop that one, or choose another with --out");
}

RunFolder::~RunFolder() {
  // A run that failed before its first checkpoint leaves nothing behind.
  std::error_code ignored;
  if (created_ && !exists(checkpoints(), ignored) && fs::remove(path() / "lock", ignored)) fs::remove(path(), ignored);
  ::close(lock_);
}

bool RunFiles::holds(const fs::path& file) const {
  std::error_code absent;
  const auto same = [&](const fs::path& other) {
    return [&](const fs::path& ours) { return equivalent(ours, other, absent); };
  };
  return std::ranges::any_of(std::array{policy(), config(), history()}, same(file)) ||
         std::ranges::any_of(std::array{checkpoints(), pool()}, same(absolute(file).parent_path()));
}

std::optional<Checkpoint> RunFiles::newest_checkpoint(const Log& log) const {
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
      log(concat("warning: skipping the damaged checkpoint ", file.string(), ": ", error.what()));
    }
  }
  throw std::runtime_error(concat("cannot resume: ", checkpoints().string(),
                                  " holds no whole checkpoint. Nothing was changed; start afresh with another --out"));
}

void RunFolder::tidy(std::int64_t version) const {
  for (const std::int64_t other : numbered_files(checkpoints())) {
    const fs::path file = numbered_file(checkpoints(), other);
    if (other > version) fs::rename(file, file.string() + ".damaged");
  }
  for (const fs::path& folder : {checkpoints(), pool()}) {
    if (!exists(folder)) continue;
    for (const fs::path& file : fs::directory_iterator(folder)) {
      if (file.extension() == ".part") fs::remove(file);
    }
  }
}

void RunFolder::save(const Checkpoint& checkpoint, int keep) const {
  create_directories(checkpoints());
  write_file(numbered_file(checkpoints(), checkpoint.version), checkpoint.to_bytes());
  if (!checkpoint.league.chosen || !exists(policy())) write_file(policy(), checkpoint.policy.to_bytes());
  const auto versions = numbered_files(checkpoints());
  for (std::ptrdiff_t i = 0; i < std::ssize(versions) - keep; ++i)
    fs::remove(numbered_file(checkpoints(), versions[i]));
}

}  // namespace palestra
