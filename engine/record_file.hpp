#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace palestra {

/// Reads a file of records a line at a time, in bounded memory however large the file or its lines.
class RecordFile {
 public:
  explicit RecordFile(std::filesystem::path path);

  /// The next line that is not blank. One that is too long is cut just past the limit, for `Record::parse` to refuse.
  std::optional<std::string> next_line();
  std::int64_t line_number() const { return line_number_; }

 private:
  std::filesystem::path path_;
  std::ifstream file_;
  std::string buffer_;
  std::int64_t line_number_ = 0;
};

}  // namespace palestra
