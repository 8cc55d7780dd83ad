#pragma once

#include "learner/evaluation/evaluation.hpp"
#include "learner/run/report.hpp"
#include "learner/run/run_folder.hpp"
#include "learner/run/tensorboard/event_file.hpp"

namespace palestra {

/// A run's metrics over time, as JSON Lines and, made from those, as TensorBoard's events.
class History {
 public:
  /// Cuts off what a killed run wrote after the checkpoint, and writes the events afresh from the rest.
  History(const RunFiles& run, const TrainConfig& config, const Checkpoint& start);

  /// Training matches are summed up since the previous line.
  void add(const Report& report);
  /// `chosen_at` is the run's decisions, if this is its result and the league chose an earlier snapshot for that.
  void add(const Evaluation& evaluation, std::optional<std::int64_t> chosen_at = std::nullopt);
  /// Throws if the disk has not taken every line. Those are kept for the next try.
  void flush();

  /// That the invocations before this one trained for.
  Seconds earlier_time() const { return earlier_time_; }

 private:
  Seconds restore(const std::filesystem::path& file, const Checkpoint& start);
  void write(Json line);

  EventFile events_;
  Seconds earlier_time_;
  AppendFile lines_;
  std::vector<std::string> stat_names_;
  Results written_;
};

}  // namespace palestra
