#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace palestra {

using Seconds = std::chrono::duration<double>;

/// The CPU time that the calling thread has used.
double thread_cpu_seconds();

/// What a worker or a learner spends its time on. docs/speed.md says what each covers.
enum class Phase : std::uint8_t {
  engine,
  encoding,
  inference,
  opponents,
  wire,
  waiting,
  batching,
  forward,
  loss,
  backward,
  optimiser,
  league,
  ranks
};
inline constexpr std::array<std::string_view, 13> phase_names = {
    "engine",  "encoding", "inference", "opponents", "wire",   "waiting", "batching",
    "forward", "loss",     "backward",  "optimiser", "league", "ranks"};
inline constexpr std::array worker_phases = {Phase::engine,    Phase::encoding, Phase::inference,
                                             Phase::opponents, Phase::wire,     Phase::waiting};
inline constexpr std::array learner_phases = {Phase::wire,   Phase::batching, Phase::forward,
                                              Phase::loss,   Phase::backward, Phase::optimiser,
                                              Phase::league, Phase::ranks,    Phase::waiting};

inline std::string_view name_of(Phase phase) { return phase_names[static_cast<std::size_t>(phase)]; }

/// CPU seconds, except for waiting and the ranks, which follow the clock.
struct PhaseTimes {
  std::array<double, phase_names.size()> seconds{};

  double& operator[](Phase phase) { return seconds[static_cast<std::size_t>(phase)]; }
  double operator[](Phase phase) const { return seconds[static_cast<std::size_t>(phase)]; }
  PhaseTimes& operator+=(const PhaseTimes& more);
};

/// Shares out the CPU time of the thread that made it. Reading the clock is a system call, so time batches, not rows.
class Stopwatch {
 public:
  /// With null it does nothing.
  explicit Stopwatch(PhaseTimes* times);

  /// The time since the last lap was spent on this.
  void lap(Phase phase);
  /// Likewise, but cheaply: by the wall clock, and counted only at the next lap, which shares its CPU time in
  /// proportion.
  void split(Phase phase);
  /// The time since the last lap has been counted elsewhere.
  void skip();
  /// Instead of a lap, for work that is mostly waiting.
  void by_the_clock(Phase phase, const auto& work) {
    const auto began = std::chrono::steady_clock::now();
    work();
    (*times_)[phase] += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    skip();
  }

 private:
  PhaseTimes* times_;
  double last_ = 0;
  std::chrono::steady_clock::time_point last_split_;
  PhaseTimes splits_;
};

}  // namespace palestra
