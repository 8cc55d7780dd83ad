#include "policies/memory_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"
#include "policies/adaptive_memory.hpp"

namespace palestra {
namespace {

namespace fs = std::filesystem;

constexpr const char* format_name = "palestra-profiles";
constexpr int format_version = 1;
constexpr std::size_t most_bytes = std::size_t{256} << 20;
constexpr std::array<std::string_view, 2> path_to_profiles = {"memory", "players"};

bool is_file_at(int descriptor, const fs::path& path) {
  struct stat open{};
  struct stat named{};
  return ::fstat(descriptor, &open) == 0 && ::stat(path.c_str(), &named) == 0 && open.st_dev == named.st_dev &&
         open.st_ino == named.st_ino;
}

std::optional<ProfileMemory::FileVersion> version_of(const fs::path& file) {
  std::error_code absent;
  const ProfileMemory::FileVersion version{last_write_time(file, absent), file_size(file, absent)};
  return absent ? std::nullopt : std::optional(version);
}

/// Loads the file into the memory that `memory_of(owner)` returns.
void load(const fs::path& file, const auto& memory_of) {
  const auto file_version = version_of(file);
  const std::string text = read_file(file, most_bytes);
  try {
    // Only a first pass can tell whose the profiles are, since the keys may come in any order.
    const Json json = parse_json(text, path_to_profiles, [](const std::string& /*name*/, const Json& /*profile*/) {});
    expect(json.is_object() && json.value("format", Json()) == format_name, "it is not a file of profiles");
    const auto version = as_integer(member(json, "format_version"), "format_version", 1, INT32_MAX);
    expect(version <= format_version, "its format is version ", version, ", and this program reads up to ",
           format_version);
    check_keys(json, "the file", {"format", "format_version", "game", "bot", "memory"});
    const MemoryOwner owner{as_text(member(json, "game"), "game"), as_text(member(json, "bot"), "bot")};
    auto& memory = dynamic_cast<ProfileMemory&>(memory_of(owner));
    memory.read_profiles(member(json, "memory"),
                         [&](const MemberVisitor& visit) { parse_json(text, path_to_profiles, visit); });
    memory.file_version = file_version;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat("cannot use the profiles in ", file.string(), ": ", error.what()));
  }
}

/// The object's text without its closing brace, ready for one more member. It must not be empty.
std::string left_open(const Json& object) {
  std::string text = to_line(object);
  text.back() = ',';
  return text;
}

void write(const fs::path& file, const MemoryOwner& owner, const ProfileMemory& memory) {
  AtomicFile output(file);
  std::size_t size = 0;
  const auto append = [&](const std::string& text) {
    size += text.size();
    expect(size <= most_bytes, "cannot write ", file.string(), ": the profiles exceed ", most_bytes, " bytes");
    output.write(text);
  };
  append(left_open(
      {{"format", format_name}, {"format_version", format_version}, {"game", owner.game}, {"bot", owner.bot}}));
  append(R"("memory":)" + left_open(memory.write_common()) + R"("players":{)");
  for (const char* comma = ""; const auto& [name, games] : memory.known_players())
    append(std::exchange(comma, ",") + to_line(name) + ':' + to_line(memory.write_profile(name)));
  append("}}}\n");
  output.commit();
}

fs::path unused_name_beside(const fs::path& file) {
  for (int number = ::getpid();; ++number) {
    if (fs::path name = concat(file.string(), ".conflict-", number); !exists(name)) return name;
  }
}

}  // namespace

MemoryFileLock::MemoryFileLock(const fs::path& file) : path_(weakly_canonical(absolute(file)) += ".lock") {
  while (!held()) {
    const int descriptor = ::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    const int error = descriptor >= 0 && ::flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    // The last holder deletes the file, so the one that was opened may no longer be the one that others find.
    if (error == 0 && is_file_at(descriptor, path_)) {
      descriptor_ = descriptor;
    } else if (descriptor >= 0) {
      ::close(descriptor);
    }
    if (error == EWOULDBLOCK) return;
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot lock " + path_.string());
  }
}

MemoryFileLock::~MemoryFileLock() {
  if (!held()) return;
  if (is_file_at(descriptor_, path_)) ::unlink(path_.c_str());
  ::close(descriptor_);
}

void load_memory(const fs::path& file, const MemoryOwner& owner, Memory& memory) {
  load(file, [&](const MemoryOwner& found) -> Memory& {
    expect(found.game == owner.game && found.bot == owner.bot, "they belong to ", quote(found.bot), " of ",
           quote(found.game), ", not to ", quote(owner.bot), " of ", quote(owner.game));
    return memory;
  });
}

void save_memory(const fs::path& file, const MemoryOwner& owner, Memory& memory) {
  auto& profiles = dynamic_cast<ProfileMemory&>(memory);
  const MemoryFileLock lock(file);
  const auto found = version_of(file);
  if (lock.held() && (!found || found == profiles.file_version)) {
    write(file, owner, profiles);
    profiles.file_version = version_of(file);
    return;
  }
  const fs::path beside = unused_name_beside(file);
  write(beside, owner, profiles);
  throw std::runtime_error(concat("another process ", lock.held() ? "has written " : "is using ", file.string(),
                                  ", so it is left as it is, and these profiles are saved in ", beside.string()));
}

void save_memory(const fs::path& file, const MemoryOwner& owner, const Memory& memory, const MemoryFileLock& lock) {
  if (!lock.held()) throw std::logic_error(concat("the lock on ", file.string(), " is not held"));
  write(file, owner, dynamic_cast<const ProfileMemory&>(memory));
}

std::shared_ptr<const ProfileMemory> read_memory(const fs::path& file, const Catalogue& catalogue) {
  std::shared_ptr<Memory> memory;
  load(file, [&](const MemoryOwner& owner) -> Memory& {
    if (owner.bot == adaptive_level) return *(memory = std::make_shared<AdaptiveMemory>());
    const GameEntry& game = catalogue.game(owner.game);
    expect(game.bots.contains(owner.bot), game.name, " has no bot ", quote(owner.bot));
    config::Reader no_options;
    const std::shared_ptr<Player> bot = game.bots.at(owner.bot)(no_options);
    expect(bot->memory() != nullptr, owner.bot, " keeps no memory");
    return *(memory = {bot, bot->memory()});
  });
  return std::dynamic_pointer_cast<const ProfileMemory>(memory);
}

}  // namespace palestra
