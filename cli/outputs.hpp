// The files that a flag tells a command to write.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace palestra::cli {

enum class OutputKind : std::uint8_t { records, page, audit, model };

/// Throws `UsageError` if writing there would harm a run, or a file that is not an earlier output of the same kind.
void check_output(const std::filesystem::path& path, OutputKind kind);

/// To a file that `check_output` has passed, or to standard output if `where` is "-".
void write_page(const std::string& where, const std::string& page);

}  // namespace palestra::cli
