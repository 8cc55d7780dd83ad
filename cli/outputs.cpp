#include "cli/outputs.hpp"

#include <iostream>

#include "core/error.hpp"
#include "core/files.hpp"
#include "engine/record_file.hpp"
#include "learner/data/audit.hpp"
#include "learner/run/run_folder.hpp"
#include "policies/onnx/builder.hpp"

namespace palestra::cli {
namespace {

/// The second line of each page that this program writes. A page without it is somebody's own work.
constexpr std::string_view page_mark = "<!-- Written by Palestra -->";

bool is_record(const std::string& line) try {
  Record::parse(line);
  return true;
} catch (const std::runtime_error&) {
  return false;
}

bool is_empty_or(const std::filesystem::path& path, OutputKind kind) {
  if (kind == OutputKind::model) {
    return is_empty(path) ||
           (file_size(path) <= TensorFile::max_bytes && onnx::is_our_model(read_file(path, TensorFile::max_bytes)));
  }
  RecordFile lines(path);
  const auto first = lines.next_line();
  if (!first) return true;
  if (kind == OutputKind::records) return is_record(*first);
  if (kind == OutputKind::audit) return trim(*first) == Audit::first_line;
  return trim(lines.next_line().value_or("")) == page_mark;
}

}  // namespace

void check_output(const std::filesystem::path& path, OutputKind kind) {
  constexpr std::array names = {"a file of match records", "a page that this program wrote", "an audit",
                                "a model that this program exported"};
  const std::filesystem::path folder = weakly_canonical(absolute(path)).parent_path();
  for (const RunFiles& run : {RunFiles(folder), RunFiles(folder.parent_path())}) {
    if (!run.holds(path) || !exists(run.policy())) continue;
    throw UsageError(concat("that would overwrite ", path.string(), ", which belongs to a run"));
  }
  if (is_directory(path)) throw UsageError(concat(path.string(), " is a folder; name a file"));
  if (is_regular_file(path) && !is_empty_or(path, kind)) {
    throw UsageError(concat("that would overwrite ", path.string(), ", which is not ", names.at(static_cast<int>(kind)),
                            ". Choose another name, or delete it first"));
  }
}

void write_page(const std::string& where, const std::string& page) {
  std::string marked = page;
  marked.insert(page.find('\n') + 1, concat(page_mark, '\n'));
  if (where == "-") {
    std::cout << marked;
  } else {
    write_file(where, marked);
  }
}

}  // namespace palestra::cli
