#pragma once

#include "core/append_file.hpp"
#include "core/machine.hpp"
#include "learner/run/run_folder.hpp"

namespace palestra {

/// The program that trains, and how it was started.
struct Program {
  std::string commit;     ///< Empty if it was not built from a checkout.
  bool modified = false;  ///< Its sources differed from that commit's.
  std::vector<std::string> command;
};

/// What made a run, as JSON Lines: each invocation, and then the machines that took part in it. One thread at a time.
class Provenance {
 public:
  static constexpr int format_version = 1;

  /// The options that the run was left with, or nothing for a new one. Read them before a `Run` writes its own.
  static std::optional<config::Settings> stored_options(const RunFiles& run);
  /// The whole lines, in order. A run of 0.1.0 has none.
  static std::vector<Json> read(const RunFiles& run);

  /// Records an invocation that starts from this policy, on this machine.
  Provenance(const RunFiles& run, const TrainConfig& config, const std::optional<config::Settings>& earlier_options,
             const Policy& start, const Program& program);

  /// `role` is "learner" or "worker". It records each machine once in a role, and `most_machines` in all.
  void add(const Machine& machine, const std::string& role);

 private:
  static constexpr std::size_t most_machines = 4096;

  AppendFile lines_;
  std::vector<std::pair<Machine, std::string>> seen_;
};

}  // namespace palestra
