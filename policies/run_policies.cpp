#include "policies/run_policies.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/files.hpp"

namespace palestra {

namespace fs = std::filesystem;

namespace {

/// Files by the decisions that their weights had been trained on.
using Candidates = std::vector<std::pair<std::int64_t, fs::path>>;

/// A pool member's file does not say whether it is an exploiter's, so they are taken from the checkpoint's league.
void add_checkpoint(const fs::path& run, std::int64_t version, Candidates& candidates) try {
  const fs::path path = numbered_file(run / checkpoints_in_run, version);
  const TensorFile file = TensorFile::parse(read_file(path, TensorFile::max_bytes), checkpoint_format);
  const Json state = parse_json(file.text("state"));
  for (const Json& row : state.at("league").at("members")) {  // version, decisions, whether an exploiter
    const fs::path pooled = numbered_file(run / pool_in_run, row.at(0));
    if (row.at(2) == false && exists(pooled)) candidates.emplace_back(row.at(1), pooled);
  }
  candidates.emplace_back(parse_json(file.text("decisions")), path);
} catch (const NewerFormat&) {
  throw;
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is damaged, or a live run has just pruned it
}

}  // namespace

fs::path numbered_file(const fs::path& folder, std::int64_t number) {
  return folder / concat(std::setw(8), std::setfill('0'), number, ".safetensors");
}

std::vector<std::int64_t> numbered_files(const fs::path& folder) {
  std::vector<std::int64_t> numbers;
  if (!is_directory(folder)) return numbers;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string name = file.filename().string();
    std::int64_t number = 0;
    std::from_chars(name.data(), name.data() + name.size(), number);
    if (file == numbered_file(folder, number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

Policy load_policy_or_checkpoint(const fs::path& file) {
  const std::string bytes = read_file(file, TensorFile::max_bytes);
  try {
    return Policy::from_file(TensorFile::parse(bytes, {Policy::format, checkpoint_format}));
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(concat("cannot use the policy ", file.string(), ": ", error.what()));
  }
}

fs::path policy_nearest(const fs::path& run, std::int64_t decisions) {
  Candidates candidates;
  for (const std::int64_t trained : numbered_files(run / snapshots_in_run))
    candidates.emplace_back(trained, numbered_file(run / snapshots_in_run, trained));
  const std::vector<std::int64_t> versions = numbered_files(run / checkpoints_in_run);
  for (const std::int64_t version : std::views::reverse(versions)) add_checkpoint(run, version, candidates);
  if (candidates.empty()) throw UsageError(concat(run.string(), " is not a run's folder: it has no snapshots"));
  return std::ranges::min(candidates, {}, [&](const auto& one) { return std::abs(one.first - decisions); }).second;
}

}  // namespace palestra
