#include "actors/metrics.hpp"

#include <cmath>
#include <mutex>

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>

#include "core/machine.hpp"
#include "core/text.hpp"
#include "net/resolver.hpp"

namespace palestra {
namespace {

using SeriesValue = std::function<double(const Status&)>;

/// Reads every series from the latest status when it is scraped, so that a scrape's figures agree with each other.
class Series : public prometheus::Collectable {
 public:
  void counter(const std::string& name, const std::string& help, const SeriesValue& total,
               const prometheus::Labels& labels = {}) {
    auto& series = prometheus::BuildCounter().Name("palestra_" + name).Help(help).Register(*registry_).Add(labels);
    updates_.emplace_back([&series, total](const Status& status) { series.Increment(total(status) - series.Value()); });
  }

  void gauge(const std::string& name, const std::string& help, const SeriesValue& value,
             const prometheus::Labels& labels = {}) {
    auto& series = prometheus::BuildGauge().Name("palestra_" + name).Help(help).Register(*registry_).Add(labels);
    updates_.emplace_back([&series, value](const Status& status) { series.Set(value(status)); });
  }

  void publish(const Status& status) {
    const std::scoped_lock lock(mutex_);
    latest_ = status;
  }

  std::vector<prometheus::MetricFamily> Collect() const override {
    const std::scoped_lock lock(mutex_);
    for (const auto& update : updates_) update(latest_);
    return registry_->Collect();
  }

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  std::vector<StatusListener> updates_;
  mutable std::mutex mutex_;
  Status latest_;
};

template <class Part, class T>
SeriesValue of(Part Status::* part, T Part::* field) {
  return [=](const Status& status) { return static_cast<double>(status.*part.*field); };
}

void declare_learning(Series& series) {
  constexpr auto report = &Status::report;
  series.counter("decisions_trained_total", "Decisions trained on, over the whole run", of(report, &Report::decisions));
  series.gauge("decisions_per_second", "Decisions trained on a second, lately", of(report, &Report::rate));
  series.gauge("progress", "How far the run has come, from 0 to 1", of(report, &Report::progress));
  series.gauge("policy_version", "Updates made, over the whole run", of(report, &Report::version));
  series.gauge("policy_lag", "Mean age of the last batch, in updates", of(report, &Report::lag));
  series.gauge("learning_rate", "Of the last update", of(report, &Report::learning_rate));
  series.gauge("pool_size", "Past policies in the pool", of(report, &Report::pool_size));
  series.gauge("rating", "Elo of the last snapshot rated; NaN before the first", of(report, &Report::rating));
  series.counter("exploiter_decisions_total", "Decisions that exploiters trained on, over the whole run",
                 of(report, &Report::exploiter_decisions));
  series.counter("checkpoints_total", "Checkpoints written", of(report, &Report::checkpoints));
  series.counter("checkpoint_failures_total", "Checkpoints that could not be written",
                 of(report, &Report::checkpoint_failures));
  series.counter("learner_busy_seconds_total", "Time in updates, snapshots and checkpoints",
                 [](const Status& status) { return status.report.busy.count(); });
  for (const auto& field : LossTerms::fields()) {
    series.gauge(field.first, "Mean over the last update",
                 [term = field.second](const Status& status) { return status.report.terms.*term; });
  }
}

void declare_system(Series& series) {
  using transport::Traffic;
  constexpr auto queue = &Status::queue;
  constexpr auto traffic = &Status::traffic;
  series.counter("decisions_received_total", "Decisions taken in from workers", of(queue, &QueueTotals::received));
  series.counter("decisions_dropped_total", "Decisions dropped as out of date or surplus",
                 of(queue, &QueueTotals::dropped));
  series.gauge("queue_depth", "Decisions waiting for the learner", of(queue, &QueueTotals::queued));
  series.gauge("workers", "Workers now connected, local ones included", of(traffic, &Traffic::workers));
  series.gauge("worker_processes", "Other processes now connected", of(traffic, &Traffic::processes));
  series.counter("worker_restarts_total", "Workers restarted after a failure", of(traffic, &Traffic::worker_restarts));
  series.counter("received_bytes_total", "Bytes received from other processes", of(traffic, &Traffic::bytes_received));
  series.counter("sent_bytes_total", "Bytes sent to other processes", of(traffic, &Traffic::bytes_sent));
  series.counter("worker_processes_lost_total", "Processes dropped without a goodbye", of(traffic, &Traffic::lost));
  series.counter("refused_connections_total", "Connections whose key is not listed", of(traffic, &Traffic::refused));
  series.counter("worker_busy_seconds_total", "Time that workers spent playing", of(traffic, &Traffic::played_seconds));
  series.gauge("turnaround_seconds", "From a credit to its parcel, less its wait for a free worker",
               of(traffic, &Traffic::turnaround_seconds));
  series.counter("malformed_messages_total", "Messages dropped as malformed", of(traffic, &Traffic::malformed));
  series.counter("stray_parcels_total", "Parcels dropped because their session had ended",
                 of(traffic, &Traffic::stray_parcels));
}

void declare_phases(Series& series) {
  const auto declare = [&](const std::string& side, Phase phase, const SeriesValue& seconds) {
    series.counter("phase_seconds_total", "CPU time by what it went on; for waiting and ranks, time by the clock",
                   seconds, {{"side", side}, {"phase", std::string(name_of(phase))}});
  };
  for (const Phase phase : worker_phases)
    declare("worker", phase, [phase](const Status& status) { return status.traffic.worker_times[phase]; });
  for (const Phase phase : learner_phases)
    declare("learner", phase, [phase](const Status& status) { return status.learner_times()[phase]; });
}

void declare_ranks(Series& series, int ranks) {
  series.gauge("ranks", "Learners in the run", [ranks](const Status&) { return ranks; });
  for (int rank = 0; rank < ranks; ++rank) {
    const auto its = [rank](const Status& status) {
      return rank < std::ssize(status.ranks) ? status.ranks[rank] : RankStatus{};
    };
    const prometheus::Labels label = {{"rank", std::to_string(rank)}};
    series.gauge(
        "rank_workers", "Workers now connected to one rank",
        [its](const Status& status) { return its(status).workers; }, label);
    series.counter(
        "rank_decisions_total", "Decisions that one rank has given to batches",
        [its](const Status& status) { return static_cast<double>(its(status).decisions); }, label);
  }
}

void declare_process(Series& series) {
  series.counter("cpu_seconds_total", "CPU time of this process", [](const Status&) { return cpu_seconds(); });
  series.gauge("resident_bytes", "Memory of this process", [](const Status&) { return resident_megabytes() * 1e6; });
  series.gauge("open_descriptors", "Files and sockets open in this process",
               [](const Status&) { return open_descriptors(); });
}

void declare_settings(Series& series, const TrainConfig& config) {
  const auto always = [](double value) { return [value](const Status&) { return value; }; };
  series.gauge("run_info", "1, labelled with the game", always(1), {{"game", config.play.game->name}});
  series.gauge("batch_size", "Decisions in an update: ppo.update", always(config.ppo.update));
  series.gauge("max_lag", "The age in updates past which decisions are dropped: ppo.max_lag",
               always(config.ppo.max_lag));
}

void declare_play(Series& series, const TrainConfig& config) {
  for (std::size_t i = 0; i < opponent_kind_names.size(); ++i) {
    const prometheus::Labels rival = {{"rival", std::string(opponent_kind_names[i])}};
    series.counter(
        "matches_total", "Training matches finished",
        [i](const Status& status) { return status.queue.results.matches[i]; }, rival);
    series.counter(
        "match_points_total", "Wins and half the draws: the learner's or, in self-play, team 0's",
        [i](const Status& status) { return status.queue.results.points[i]; }, rival);
  }
  series.counter("seats_total", "Learning seats that finished a match",
                 [](const Status& status) { return status.queue.results.seats; });
  series.gauge("summed_returns", "The sum of those seats' returns",
               [](const Status& status) { return status.queue.results.returns; });
  series.counter("host_restarts_total", "Hosts of an outside environment that were replaced",
                 [](const Status& status) { return status.queue.results.host_restarts; });
  series.counter("dropped_episodes_total", "Unfinished episodes that were lost with them",
                 [](const Status& status) { return status.queue.results.dropped; });
  const auto& stat_names = config.play.ruleset->stat_names;
  for (std::size_t i = 0; i < stat_names.size(); ++i) {
    const auto total = [i](const Status& status) {
      return i < status.queue.results.stats.size() ? status.queue.results.stats[i] : 0;
    };
    series.counter("game_stat_total", "The game's own counts, over those seats", total, {{"stat", stat_names[i]}});
  }
  for (const Contestant& opponent : config.evaluation.players) {
    const auto win_rate = [name = opponent.name](const Status& status) -> double {
      for (const auto& [rival, result] : status.evaluation.results) {
        if (rival == name) return result.win_rate;
      }
      return NAN;
    };
    series.gauge("win_rate", "Of the averaged weights at the last evaluation; NaN before the first", win_rate,
                 {{"opponent", opponent.name}});
  }
}

/// CivetWeb takes [::] for IPv6 alone, and +PORT for both families. It also has its own choice of a name's addresses.
std::string civetweb_port(const net::Address& address) {
  if (address.host == "[::]") return concat('+', address.port);
  const std::vector<std::string> found = resolve(address.host).addresses;
  return found.empty() ? address.text() : concat(bracketed(found.front()), ':', address.port);
}

}  // namespace

struct Metrics::Server {
  net::Address address;
  std::shared_ptr<Series> series = std::make_shared<Series>();
  prometheus::Exposer exposer{civetweb_port(address), 2};
};

Metrics::Metrics(const net::Address& address) {
  listen(address);
  Series& series = *server_->series;
  series.gauge("worker_joined", "1 while a learner has this process on",
               of(&Status::client, &transport::ClientState::joined));
  series.counter("worker_parcels_total", "Parcels sent", of(&Status::client, &transport::ClientState::parcels));
  server_->exposer.RegisterCollectable(server_->series);
}

Metrics::Metrics(const net::Address& address, const TrainConfig& config, int ranks) {
  listen(address);
  declare_settings(*server_->series, config);
  declare_learning(*server_->series);
  declare_system(*server_->series);
  declare_phases(*server_->series);
  declare_ranks(*server_->series, ranks);
  declare_play(*server_->series, config);
  server_->exposer.RegisterCollectable(server_->series);
}

void Metrics::listen(const net::Address& address) {
  try {
    server_ = std::make_unique<Server>(address);
  } catch (const std::runtime_error&) {  // whose message gives no cause
    throw std::runtime_error(concat("cannot serve metrics on ", address.text(),
                                    ": the port is in use, or the address is not this machine's"));
  }
  server_->address.port = server_->exposer.GetListeningPorts().front();
  declare_process(*server_->series);
}

Metrics::~Metrics() = default;

void Metrics::publish(const Status& status) { server_->series->publish(status); }

std::string Metrics::url() const { return concat("http://", server_->address.text(), "/metrics"); }

}  // namespace palestra
