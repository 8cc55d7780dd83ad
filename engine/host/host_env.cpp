#include "engine/host/host_env.hpp"

#include <poll.h>

#include "core/error.hpp"

namespace palestra::host {
namespace {

/// With two, a host steps one half of its matches while the network chooses for the other.
constexpr std::size_t most_in_flight = 2;
/// Fewer would not repay starting a host that never sleeps.
constexpr int least_matches_per_host = 8;
constexpr int most_failures = 5;
/// A host that trains for this long does not always fail, even if no match has ended on it.
constexpr Seconds long_life{600};
constexpr std::chrono::milliseconds supervision_interval{25};
/// Far short of what would overflow a loss.
constexpr double largest_reward = 1e7;

/// Many libraries take no seed of more than 31 bits.
int short_seed(std::uint64_t seed) { return static_cast<int>(seed & INT32_MAX); }

std::optional<Team> winner_of(const Ending& ending, const EnvSpec& spec) {
  std::vector<double> returns(spec.team_count());
  for (Team team = 0; double& earned : returns) earned = spec.return_of(ending, team++);
  const auto best = std::ranges::max_element(returns);
  if (returns.size() == 1 || std::ranges::count(returns, *best) > 1) return std::nullopt;
  return static_cast<Team>(best - returns.begin());
}

}  // namespace

HostEnv::HostEnv(std::shared_ptr<const EnvSpec> spec, std::shared_ptr<HostPool> pool, int count, int cpus,
                 bool overlapping)
    : VectorEnv(std::move(spec), count),
      pool_(std::move(pool)),
      layout_(*this->spec().layout),
      cpus_(cpus),
      overlapping_(overlapping),
      matches_(count) {}

HostEnv::~HostEnv() {
  for (Station& station : stations_) {
    if (!station.host) continue;
    station.host->is_idle() ? pool_->give_back(std::move(station.host)) : station.host->process().hang_up();
  }
}

std::size_t HostEnv::wanted_hosts() const {
  const int busy = std::clamp(size() / least_matches_per_host, 1, cpus_);
  return std::min(size(), pool_->options().hosts.value_or(busy * pool_->hosts_per_cpu()));
}

void HostEnv::start(int env_id, std::uint64_t /*seed*/) {
  stations_.resize(std::max(stations_.size(), wanted_hosts()));
  const auto station = std::ranges::min_element(stations_, {}, &Station::load);
  auto slot = std::ranges::find(station->env_ids, -1);
  if (slot == station->env_ids.end()) slot = station->env_ids.emplace(slot);
  *slot = env_id;
  ++station->load;
  station->ready.push_back(env_id);
  Match& match = matches_[env_id];
  match = {.host = static_cast<std::size_t>(station - stations_.begin()),
           .slot = static_cast<int>(slot - station->env_ids.begin()),
           .earned = std::move(match.earned)};
  match.earned.assign(spec().info.seats, 0);
}

void HostEnv::release(int env_id) {
  Station& station = stations_[matches_[env_id].host];
  station.env_ids[matches_[env_id].slot] = -1;
  --station.load;
  close(env_id);
}

void HostEnv::advance(std::vector<Turn>& turns, std::vector<Ending>& endings) {
  turns.clear();
  endings.clear();
  departed.clear();
  for (Station& station : stations_) send_ready(station);
  do {
    await_replies(endings);
  } while (!overlapping_ && std::ranges::any_of(stations_, [](const Station& one) { return !one.in_flight.empty(); }));

  listed_.clear();
  for (Station& station : stations_) {
    listed_.insert(listed_.end(), station.answered.begin(), station.answered.end());
    station.answered.clear();
    if (overlapping_) send_ready(station);
  }
  std::ranges::sort(listed_);
  for (const int env_id : listed_) list(env_id, turns, endings);
}

void HostEnv::send_ready(Station& station) {
  if (station.ready.empty() || station.in_flight.size() >= most_in_flight) return;
  if (!station.host) station.host = pool_->take(size());
  const std::span<const int> ready = station.ready;
  const bool has_all = station.in_flight.empty() && std::ssize(ready) > (station.load + 1) / 2;
  const std::size_t first_part = overlapping_ && has_all ? ready.size() / 2 : 0;
  if (first_part > 0) send(station, ready.first(first_part));
  send(station, ready.subspan(first_part));
  station.ready.clear();
}

void HostEnv::send(Station& station, std::span<const int> env_ids) {
  std::vector<std::array<int, 2>> resets;
  std::vector<int> steps;
  for (const int env_id : env_ids) {
    Match& match = matches_[env_id];
    ++match.step == 0 ? resets.push_back({match.slot, short_seed(seed(env_id))}) : steps.push_back(match.slot);
  }
  station.host->request(resets, steps);
  station.in_flight.emplace_back(env_ids.begin(), env_ids.end());
}

/// Waits for a moment at most.
void HostEnv::await_replies(std::vector<Ending>& endings) {
  std::vector<pollfd> sockets;
  sockets.reserve(stations_.size());
  for (const Station& station : stations_) {
    sockets.push_back({.fd = station.in_flight.empty() ? -1 : station.host->process().socket(), .events = POLLIN});
  }
  if (std::ranges::all_of(sockets, [](pollfd socket) { return socket.fd < 0; })) return;
  poll(sockets.data(), sockets.size(), supervision_interval.count());

  const auto now = Clock::now();
  const bool is_due = now - supervised_ >= supervision_interval;
  // A long gap is this process's own, as when it was suspended.
  const Seconds elapsed = std::min<Seconds>(now - supervised_, Seconds(1));
  if (is_due) supervised_ = now;
  for (std::size_t index = 0; Station& station : stations_) {
    try {
      if (sockets[index++].revents != 0) take_replies(station);
      if (is_due && station.host) supervise(station, elapsed);
    } catch (const Failure& failure) {
      replace(station, failure, endings);
    }
  }
}

void HostEnv::take_replies(Station& station) {
  while (!station.in_flight.empty()) {
    const std::optional<Json> reply = station.host->receive();
    if (!reply) return;
    const std::vector<int>& env_ids = station.in_flight.front();
    if (reply->contains("invalid")) {
      const int env_id =
          station.env_ids[as_integer(member(*reply, "slot"), "slot", 0, std::ssize(station.env_ids) - 1)];
      expect(env_id >= 0, "a host complained of a slot that is not in use");
      refuse(env_id, static_cast<Seat>(as_integer(member(*reply, "seat"), "seat", 0, spec().info.seats - 1)),
             as_text((*reply)["invalid"], "invalid"));
    }
    station.answered.insert(station.answered.end(), env_ids.begin(), env_ids.end());
    station.in_flight.pop_front();
  }
}

void HostEnv::supervise(Station& station, Seconds elapsed) {
  Host& host = *station.host;
  if (host.has_started()) station.age += elapsed;
  if (host.is_starting() && !host.process().is_asleep()) {
    // Hosts that start together share the CPUs, and each is charged only for its part of the time.
    const auto starting =
        std::ranges::count_if(stations_, [](const Station& one) { return one.host && one.host->is_starting(); });
    elapsed /= std::max(1.0, static_cast<double>(starting) / cpus_);
  }
  host.check_health(elapsed);
  if (const auto share = host.sample_sleep()) pool_->note_share_asleep(*share);
}

void HostEnv::replace(Station& station, const Failure& failure, std::vector<Ending>& endings) {
  station.host->process().kill();
  pool_->report(failure, station.load);
  const int failures = overlapping_ && station.age - pool_->options().timeout > long_life ? 1 : station.failures + 1;
  for (const int env_id : station.env_ids) {
    if (env_id < 0) continue;
    endings.push_back({.env_id = env_id, .dropped = true});
    close(env_id);
  }
  station = {.failures = failures};
  ++restarts_;
  if (failures < most_failures) return;
  throw FatalError(concat("a host of ", layout_.game(), " failed ", failures,
                          " times in a row, with no episode finished; the last cause: ", failure.what()));
}

void HostEnv::list(int env_id, std::vector<Turn>& turns, std::vector<Ending>& endings) {
  Match& match = matches_[env_id];
  const SharedArrays& arrays = arrays_of(env_id);
  const auto check = [&](Seat seat, const std::optional<std::string>& fault) {
    if (fault) refuse(env_id, seat, *fault);
  };
  for (Seat seat = 0; seat < spec().info.seats; ++seat) {
    const Turn turn{env_id, seat, 0, arrays.earned(match.slot, seat)};
    const double reward = turn.earned - std::exchange(match.earned[seat], turn.earned);
    if (std::isnan(reward)) refuse(env_id, seat, "the reward is NaN");
    if (std::abs(reward) > largest_reward) {
      refuse(env_id, seat, concat("the reward is ", reward, ", and may be at most ", largest_reward, " either way"));
    }
    const Status status = arrays.status(match.slot, seat);
    const std::uint64_t bit = std::uint64_t{1} << seat;
    if (status == Status::due) {
      check(seat, layout_.fault_in_observation(seat, observation(turn)));
      check(seat, layout_.fault_in_mask(seat, mask(turn)));
      turns.push_back(turn);
      ++match.unplayed;
      match.left &= ~bit;
    } else if (status != Status::waiting && (match.left & bit) == 0) {
      if (status == Status::truncated) check(seat, layout_.fault_in_observation(seat, observation(turn)));
      departed.push_back({turn, status == Status::truncated});
      match.left |= bit;
    }
  }
  if (match.unplayed > 0) return;
  Ending& ending = endings.emplace_back(Ending{.env_id = env_id});
  std::ranges::copy(match.earned, ending.earned.begin());
  ending.winner = winner_of(ending, spec());
  stations_[match.host].failures = 0;
  release(env_id);
}

void HostEnv::refuse(int env_id, Seat seat, std::string_view fault) const {
  throw FatalError(concat(layout_.game(), ": agent ", quote(layout_.agents()[seat].name), ", at step ",
                          matches_[env_id].step, " of the episode with seed ", short_seed(seed(env_id)), ": ", fault));
}

std::span<const float> HostEnv::observation(const Turn& turn) const {
  const auto row = arrays_of(turn.env_id).observation(matches_[turn.env_id].slot, turn.seat);
  return row.first(layout_.agents()[turn.seat].observation.size);
}

std::span<const std::uint8_t> HostEnv::mask(const Turn& turn) const {
  return arrays_of(turn.env_id)
      .mask(matches_[turn.env_id].slot, turn.seat)
      .first(layout_.agents()[turn.seat].mask_size);
}

void HostEnv::observe(std::span<const Turn> turns, Batch& batch) const {
  const int seats = spec().info.seats;
  for (const Turn& turn : turns) {
    layout_.add_observation(turn.seat, observation(turn), mask(turn), batch);
    if (batch.hidden.width == 0) continue;
    // What the others see, from the next seat on.
    const std::span<std::uint8_t> hidden = batch.hidden.add_row();
    for (int other = 1; other < seats; ++other) {
      std::ranges::transform(
          observation({turn.env_id, (turn.seat + other) % seats}), &hidden[hidden.size() / (seats - 1) * (other - 1)],
          [](float value) { return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * full_scale : 0); });
    }
  }
}

void HostEnv::mask_targets(std::span<const Turn> turns, Batch& batch) const {
  for (std::size_t row = 0; row < turns.size(); ++row) batch.target_masks.end_row();
}

void HostEnv::play(std::span<const Turn> turns, std::span<const Action> actions) {
  if (!spec().encoding.components.empty()) throw std::logic_error("these actions are vectors: use play_rows");
  play_rows(turns, {.actions = actions});
}

void HostEnv::play_rows(std::span<const Turn> turns, const BatchView& rows) {
  for (std::size_t row = 0; const Turn& turn : turns) {
    Match& match = matches_[turn.env_id];
    const std::span<float> action = arrays_of(turn.env_id).action(match.slot, turn.seat);
    layout_.write_action(turn.seat, rows, row++, action);
    if (transcript() != nullptr) {
      transcript()->add(turn, [&](Batch& batch) {
        observe({&turn, 1}, batch);
        layout_.add_action(turn.seat, action, batch);
      });
    }
    if (--match.unplayed == 0) stations_[match.host].ready.push_back(turn.env_id);
  }
}

std::string HostEnv::spell(const Turn& /*turn*/, Action action) const { return std::to_string(action.choice); }

}  // namespace palestra::host
