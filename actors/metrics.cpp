#include "actors/metrics.hpp"

#include <cmath>

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>

#include "actors/machine.hpp"
#include "config/text.hpp"

namespace palestra {
namespace {

using Reading = std::function<double(const Status&)>;

/// Ties each series to its reading once, because looking a series up takes a lock.
class Series {
 public:
  void counter(const std::string& name, const std::string& help, const Reading& total,
               const prometheus::Labels& labels = {}) {
    auto& series = prometheus::BuildCounter().Name("palestra_" + name).Help(help).Register(*registry_).Add(labels);
    updates_.emplace_back([&series, total](const Status& status) { series.Increment(total(status) - series.Value()); });
  }

  void gauge(const std::string& name, const std::string& help, const Reading& value,
             const prometheus::Labels& labels = {}) {
    auto& series = prometheus::BuildGauge().Name("palestra_" + name).Help(help).Register(*registry_).Add(labels);
    updates_.emplace_back([&series, value](const Status& status) { series.Set(value(status)); });
  }

  void update(const Status& status) const {
    for (const auto& update_one : updates_) update_one(status);
  }

  const std::shared_ptr<prometheus::Registry>& registry() const { return registry_; }

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  std::vector<StatusListener> updates_;
};

template <class Part, class T>
Reading of(Part Status::* part, T Part::* field) {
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
  for (const auto& field : LossTerms::fields()) {
    series.gauge(field.first, "Mean over the last update",
                 [term = field.second](const Status& status) { return status.report.terms.*term; });
  }
}

void declare_system(Series& series) {
  using wire::Traffic;
  constexpr auto intake = &Status::intake;
  constexpr auto traffic = &Status::traffic;
  series.counter("decisions_received_total", "Decisions taken in from workers", of(intake, &IntakeTotals::received));
  series.counter("decisions_dropped_total", "Decisions dropped as out of date", of(intake, &IntakeTotals::dropped));
  series.gauge("queue_depth", "Decisions waiting for the learner", of(intake, &IntakeTotals::queued));
  series.gauge("workers", "Workers now connected, local ones included", of(traffic, &Traffic::workers));
  series.gauge("worker_processes", "Other processes now connected", of(traffic, &Traffic::processes));
  series.counter("worker_restarts_total", "Workers restarted after a failure", of(traffic, &Traffic::worker_restarts));
  series.counter("received_bytes_total", "Bytes received from workers", of(traffic, &Traffic::bytes_received));
  series.counter("malformed_messages_total", "Messages dropped as malformed", of(traffic, &Traffic::malformed));
  series.counter("stray_parcels_total", "Parcels dropped because their session had ended",
                 of(traffic, &Traffic::stray_parcels));
  series.counter("cpu_seconds_total", "CPU time of the learner's process", [](const Status&) { return cpu_seconds(); });
  series.gauge("resident_bytes", "Memory of the learner's process",
               [](const Status&) { return resident_megabytes() * 1e6; });
}

void declare_play(Series& series, const TrainConfig& config) {
  for (std::size_t i = 0; i < rival_names.size(); ++i) {
    const prometheus::Labels rival = {{"rival", std::string(rival_names[i])}};
    series.counter(
        "matches_total", "Training matches finished",
        [i](const Status& status) { return status.intake.results.matches[i]; }, rival);
    series.counter(
        "match_points_total", "Wins and half the draws: the learner's or, in self-play, team 0's",
        [i](const Status& status) { return status.intake.results.points[i]; }, rival);
  }
  series.counter("seats_total", "Learning seats that finished a match",
                 [](const Status& status) { return status.intake.results.seats; });
  const auto& stat_names = config.play.ruleset->stat_names;
  for (std::size_t i = 0; i < stat_names.size(); ++i) {
    const auto total = [i](const Status& status) {
      return i < status.intake.results.stats.size() ? status.intake.results.stats[i] : 0;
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

}  // namespace

struct Metrics::Server {
  wire::Address address;
  Series series;
  prometheus::Exposer exposer{address.text(), 2};
};

Metrics::Metrics(const wire::Address& address, const TrainConfig& config) {
  try {
    server_ = std::make_unique<Server>(address);
  } catch (const std::runtime_error&) {  // whose message gives no cause
    throw std::runtime_error(concat("cannot serve metrics on ", address.text(),
                                    ": the port is in use, or the address is not this machine's"));
  }
  server_->address.port = server_->exposer.GetListeningPorts().front();
  declare_learning(server_->series);
  declare_system(server_->series);
  declare_play(server_->series, config);
  publish({});
  server_->exposer.RegisterCollectable(server_->series.registry());
}

Metrics::~Metrics() = default;

void Metrics::publish(const Status& status) { server_->series.update(status); }

std::string Metrics::url() const { return concat("http://", server_->address.text(), "/metrics"); }

}  // namespace palestra
