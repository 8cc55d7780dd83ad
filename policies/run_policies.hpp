// The policies that a run's folder holds, as far as a player needs to know them. learner/run/ writes them.
#pragma once

#include "policies/policy.hpp"

namespace palestra {

inline constexpr FileFormat checkpoint_format{"palestra-checkpoint", 1};
inline constexpr std::string_view checkpoints_in_run = "checkpoints";
inline constexpr std::string_view pool_in_run = "pool";
inline constexpr std::string_view snapshots_in_run = "snapshots";

/// As in 00000120.safetensors. The number of a checkpoint or a pool member is its version, and that of a snapshot its
/// decisions.
std::filesystem::path numbered_file(const std::filesystem::path& folder, std::int64_t number);
/// The numbers in a folder, the lowest first.
std::vector<std::int64_t> numbered_files(const std::filesystem::path& folder);

/// From a policy file, or a checkpoint. Throws, with the file's name and the cause, unless the file is whole.
Policy load_policy_or_checkpoint(const std::filesystem::path& file);

/// The file of the run's own weights that had been trained on the nearest number of decisions: a snapshot, a pool
/// member or a checkpoint. Of two that are as near, the one that the run keeps longer. Throws `UsageError` if there is
/// none.
std::filesystem::path policy_nearest(const std::filesystem::path& run, std::int64_t decisions);

}  // namespace palestra
