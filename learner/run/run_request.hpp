// Where a run's options come from: a preset or a file, the flags, and the folder of a run that is resumed.
#pragma once

#include "learner/run/run_folder.hpp"

namespace palestra {

/// The options that a command gives.
struct RunRequest {
  config::Settings base;  ///< Of the preset or the file.
  bool preset = false;
  config::Settings flags;
  bool replaces_length = false;  ///< --decisions or --for was given, so the base's length does not count.

  /// The words in them that may name a game or a player, each with the folder that its path starts from.
  std::vector<std::pair<std::string, std::filesystem::path>> names() const;
  /// Or the variant of it that the rules ask for.
  const GameEntry& game(const Catalogue& catalogue) const;

  TrainConfig new_run(const Catalogue& catalogue, Needs needs = Needs::all) const;

  /// If the folder holds a run: its own options, and over them those of the flags and of the user's file. Each change
  /// is logged. Otherwise a new run's. `follower` is for a rank other than 0.
  TrainConfig resume_or_start(const RunFiles& folder, const Catalogue& catalogue, bool follower = false) const;
};

/// Every option, as a file that means the same wherever it is kept.
std::string to_config_file(const TrainConfig& config);

}  // namespace palestra
