#pragma once

#include "engine/host/host_pool.hpp"
#include "engine/vector_env.hpp"

namespace palestra::host {

/// Matches that run in host processes. Each new match goes to the host that has fewest, so a slow host gets few.
///
/// A host that fails is replaced, and its matches end as dropped. `advance` throws `FatalError` if it keeps failing, or
/// if an environment gives something that fits no network.
class HostEnv final : public VectorEnv {
 public:
  /// If it is `overlapping`, `advance` gives whichever matches are ready while the others are being stepped. Otherwise
  /// it waits for all of them, and so is repeatable.
  HostEnv(std::shared_ptr<const EnvSpec> spec, std::shared_ptr<HostPool> pool, int count, int cpus, bool overlapping);
  ~HostEnv() override;

  void advance(std::vector<Turn>& turns, std::vector<Ending>& endings) override;
  void observe(std::span<const Turn> turns, Batch& batch) const override;
  void mask_targets(std::span<const Turn> turns, Batch& batch) const override;
  void guard_choices(std::span<const Turn> /*turns*/, Batch& /*batch*/) const override {}
  void guard_targets(std::span<const Turn> /*turns*/, Batch& /*batch*/) const override {}
  void play(std::span<const Turn> turns, std::span<const Action> actions) override;
  void play_rows(std::span<const Turn> turns, const BatchView& rows) override;
  std::string spell(const Turn& turn, Action action) const override;
  void add_stats(int /*env_id*/, Seat /*seat*/, std::span<double> /*totals*/) const override {}
  int take_restarts() override { return std::exchange(restarts_, 0); }

  /// As the environment gave them.
  std::span<const float> observation(const Turn& turn) const;
  std::span<const std::uint8_t> mask(const Turn& turn) const;
  /// Each seat's return so far.
  std::span<const double> earned(int env_id) const { return matches_[env_id].earned; }

 protected:
  void start(int env_id, std::uint64_t seed) override;

 private:
  using Clock = std::chrono::steady_clock;

  struct Match {
    std::size_t host = 0;
    int slot = 0;
    int step = -1;           ///< Steps taken, or -1 until it has been reset.
    int unplayed = 0;        ///< Seats that are due.
    std::uint64_t left = 0;  ///< A bit for each seat that has been listed as departed.
    std::vector<double> earned;
  };
  /// A place for a host, and the matches that are on it.
  struct Station {
    std::unique_ptr<Host> host;
    std::vector<int> env_ids;  ///< By slot, or -1 where it is free.
    int load = 0;
    std::vector<int> ready;                  ///< To reset or to step.
    std::deque<std::vector<int>> in_flight;  ///< By request.
    std::vector<int> answered;
    int failures = 0;  ///< Since a match last ended here.
    Seconds age{0};
  };

  const SharedArrays& arrays_of(int env_id) const { return stations_[matches_[env_id].host].host->arrays(); }
  std::size_t wanted_hosts() const;
  void send_ready(Station& station);
  void send(Station& station, std::span<const int> env_ids);
  void await_replies(std::vector<Ending>& endings);
  void take_replies(Station& station);
  void supervise(Station& station, Seconds elapsed);
  void replace(Station& station, const Failure& failure, std::vector<Ending>& endings);
  void list(int env_id, std::vector<Turn>& turns, std::vector<Ending>& endings);
  void release(int env_id);
  [[noreturn]] void refuse(int env_id, Seat seat, std::string_view fault) const;

  std::shared_ptr<HostPool> pool_;
  const Layout& layout_;
  int cpus_;
  bool overlapping_;
  std::vector<Match> matches_;
  std::deque<Station> stations_;
  std::vector<int> listed_;
  int restarts_ = 0;
  Clock::time_point supervised_ = Clock::now();
};

}  // namespace palestra::host
