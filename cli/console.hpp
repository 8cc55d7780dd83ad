#pragma once

#include <mutex>

#include "actors/bottleneck.hpp"
#include "actors/training.hpp"
#include "core/log.hpp"

namespace palestra::cli {

/// Logs and progress, on standard error: a bar under the log on a terminal, and plain lines anywhere else. Any thread
/// may use it.
class Console {
 public:
  /// `shows_returns` adds the mean return of the episodes that ended lately.
  explicit Console(bool shows_returns = false);
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  void show(const Status& status);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  bool terminal_;
  bool shows_returns_;
  Results counted_;  ///< When the mean return was last worked out.
  Clock::time_point next_count_;
  std::string recent_return_;
  BottleneckMeter meter_;
  Seconds last_update_{0};  ///< By the run's clock.
  Seconds last_gap_{0};     ///< Between that and the one before.
  Clock::time_point updated_at_;
  std::string bar_;  ///< Now on the screen, with the bottleneck on a second line.
  Clock::time_point next_showing_;
  LogRedirect redirect_;
};

TrainSummary train_on_console(const TrainConfig& config, const Catalogue& catalogue, Launch launch);

/// 24.6M, 131k, 950.
std::string short_count(double count);
std::string percent(double share);
/// 71.3% (95% interval 69.9% to 72.7%)
std::string with_interval(const MatchResult& result);
/// a mean return of 497.3 (95% interval 495.1 to 499.5) in 100 games
std::string in_words(const Returns& returns);
/// To follow a count of games. Empty if none was dropped.
std::string on_dropped(std::int64_t games);

}  // namespace palestra::cli
