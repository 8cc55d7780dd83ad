#pragma once

#include <stop_token>

#include "engine/record_file.hpp"
#include "learner/options.hpp"
#include "learner/rollout/rollout_setup.hpp"
#include "learner/rollout/trajectory_builder.hpp"
#include "policies/policy_player.hpp"

namespace palestra {

/// Turns a file of match records into parcels to imitate. At the end of the file it starts again.
class ImitationDataset {
 public:
  ImitationDataset(const TrainConfig& config, const Catalogue& catalogue);

  /// Throws, naming the file and line, on a record that cannot be used.
  Parcel collect(const Weights& weights, const std::stop_token& stop = {});

  /// Reads up to the first record that has a move to imitate, so that a wrong file shows before a run starts.
  void check_first_record();

  /// The last line read, and skipping to one.
  std::int64_t line() const { return file_.line_number(); }
  void skip_to(std::int64_t line);

 private:
  void add_next_record(std::int64_t version);
  void add_record(const Record& record, std::int64_t version);
  void add_states(const Transcript& transcript);
  const Ruleset& ruleset_of(const Record& record);
  bool is_imitated(const Record& record, Seat seat) const;

  const TrainConfig& config_;
  const Catalogue& catalogue_;
  RecordFile file_;
  std::shared_ptr<const Ruleset> ruleset_;  ///< Of the last record.
  config::Settings written_rules_;          ///< Likewise.
  bool found_a_move_ = false;
  PolicyPlayer policy_;  ///< For its values.
  TrajectoryBuilder trajectories_;
};

}  // namespace palestra
