// The two things that a process can be in a run: its learner, or a home for more workers.
#pragma once

#include <filesystem>
#include <stop_token>

#include "actors/data_parallel/rank_info.hpp"
#include "actors/status.hpp"
#include "actors/transport/destination.hpp"
#include "learner/run/provenance.hpp"
#include "net/address.hpp"

namespace palestra {

/// How one invocation runs, as against what the run trains.
struct Launch {
  std::filesystem::path folder;
  std::optional<int> workers;  ///< Local ones. By default, as `TrainConfig::worker_share` says.
  std::optional<net::Endpoint> listen;
  std::optional<net::LearnerKeys> keys;
  std::optional<net::Address> metrics;
  std::optional<std::filesystem::path> audit;
  bool serial = false;
  std::optional<ranks::RankInfo> place;  ///< If the run has several learners.
  bool shares_workers = true;            ///< With the other ranks. A benchmark's keep to their own.
  Program program;

  std::function<void(const std::string&)> on_listening = [](const std::string& /*endpoint*/) {};
  StatusListener on_status = [](const Status& /*status*/) {};  ///< Called on the thread that called `train`.
  std::stop_token stop;                                        ///< Asks the run to save and return.
};

/// A rank other than 0 knows only `finished`.
struct TrainSummary {
  std::int64_t decisions = 0;
  std::int64_t resumed_from = 0;
  bool finished = false;  ///< False if it was stopped first.
  std::filesystem::path policy;
  Evaluation evaluation;           ///< Of that policy; empty if the run was stopped.
  bool trained = false;            ///< This invocation made an update, if only an exploiter's.
  std::optional<Returns> returns;  ///< Of that policy, in a game that is judged by them.
};

/// Trains until the run reaches its length or is asked to stop.
TrainSummary train(const TrainConfig& config, const Catalogue& catalogue, const Launch& launch);

struct WorkerLaunch {
  transport::Destination learner;
  int workers = 1;
  std::optional<net::Address> metrics;
  std::stop_token stop;
};

/// Plays for whichever learner answers at the endpoint, until its run finishes or a stop is requested.
void work(const WorkerLaunch& launch, const Catalogue& catalogue);

}  // namespace palestra
