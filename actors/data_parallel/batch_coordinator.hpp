#pragma once

#include <stop_token>

#include "actors/data_parallel/batch_shares.hpp"
#include "actors/status.hpp"
#include "actors/transport/learner_server.hpp"

namespace palestra {

/// Gets each update's batch together, across the ranks. It belongs to the server's thread, and is called only while
/// the learner is idle.
class BatchCoordinator {
 public:
  /// Once `leave` is requested on any rank, all agree to stop. Rank 0 knows this machine as `own_address`.
  BatchCoordinator(const TrainConfig& config, Collective& ranks, transport::LearnerServer& server,
                   ExperienceQueue& queue, std::stop_token leave, std::string own_address);

  /// This rank's part of the next batch, if the ranks have enough between them.
  std::optional<TrainBatch> next_batch();

  bool has_other_ranks() const { return ranks_.size() > 1; }
  bool agreed_to_stop() const { return agreed_to_stop_; }
  /// Over all the ranks, as of their last exchange.
  TransportTotals totals() const;
  const transport::Roster& roster() const { return has_other_ranks() ? joint_.roster : server_.roster(); }

 private:
  std::vector<ranks::RankSupply> exchange_supplies(std::int64_t usable);
  void exchange_roster(int rank);

  std::int64_t batch_size_;
  std::size_t stats_;
  Collective& ranks_;
  transport::LearnerServer& server_;
  ExperienceQueue& queue_;
  std::stop_token leave_;
  bool agreed_to_stop_ = false;
  TransportTotals joint_;
  std::string own_address_;
  transport::Roster told_;                                      ///< This rank's, as the others last heard it.
  std::vector<std::vector<transport::RemoteProcess>> rosters_;  ///< By rank.
};

}  // namespace palestra
