#include "server/table_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"

namespace palestra::server {
namespace {

namespace fs = std::filesystem;

constexpr const char* subfolder = "open-tables";
constexpr const char* extension = ".jsonl";
constexpr const char* format_name = "palestra-table";
constexpr int format_version = 2;
constexpr std::size_t max_file_bytes = std::size_t{1} << 30;

void check_format(const Json& setup) {
  expect(setup.is_object() && setup.value("format", Json()) == format_name, "it is not a table's file");
  const auto version = as_integer(member(setup, "format_version"), "format_version", 1, INT32_MAX);
  expect(version <= format_version, "its format is version ", version, ", and this program reads up to ",
         format_version);
}

/// Returns an `errno`, or 0.
int write_at(int descriptor, std::string_view bytes, std::size_t offset) {
  for (std::size_t done = 0; done < bytes.size();) {
    const auto written = ::pwrite(descriptor, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (written < 0) return errno;
    done += written;
  }
  return 0;
}

}  // namespace

std::vector<std::string> TableFile::list(const FolderLock& folder) {
  const fs::path tables = folder.path() / subfolder;
  create_directory(tables);
  permissions(tables, fs::perms::owner_all);
  std::vector<std::string> ids;
  for (const fs::directory_entry& file : fs::directory_iterator(tables)) {
    // An empty one is of a table whose opening was never answered.
    if (file.path().extension() == extension && file.is_regular_file() && file.file_size() > 0)
      ids.push_back(file.path().stem());
  }
  return ids;
}

fs::path TableFile::path() const { return folder_.path() / subfolder / (id_ + extension); }

void TableFile::read(const LineVisitor& on_setup, const LineVisitor& on_change) {
  const std::string text = read_file(path(), max_file_bytes);
  std::size_t start = 0;
  for (std::size_t end = text.find('\n'); end != std::string::npos; start = end + 1, end = text.find('\n', start)) {
    const Json line = parse_json(std::string_view(text).substr(start, end - start));
    if (start == 0) check_format(line);
    (start == 0 ? on_setup : on_change)(line);
  }
  expect(start > 0, "it has no whole line");
  size_ = start;
}

void TableFile::add_setup(Json setup) {
  setup.update({{"format", format_name}, {"format_version", format_version}});
  add_change(setup);
}

void TableFile::add_change(const Json& change) { queued_ += to_line(change) + '\n'; }

void TableFile::flush() {
  if (queued_.empty()) return;
  const fs::path file = path();
  // Writing at `size_`, and not at the end, replaces a line that was cut short.
  const int descriptor = ::open(file.c_str(), O_WRONLY | O_CLOEXEC | (size_ == 0 ? O_CREAT : 0), 0600);
  int error = descriptor < 0 ? errno : write_at(descriptor, queued_, size_);
  if (descriptor >= 0 && ::close(descriptor) != 0 && error == 0) error = errno;
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot write " + file.string());
  size_ += std::exchange(queued_, {}).size();
}

void TableFile::remove() {
  queued_.clear();
  fs::remove(path());
}

}  // namespace palestra::server
