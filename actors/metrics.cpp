#include "actors/metrics.hpp"

#include <cmath>
#include <condition_variable>
#include <mutex>
#include <set>

#include <nlohmann/json.hpp>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "actors/discovery.hpp"
#include "actors/host_usage.hpp"
#include "core/log.hpp"
#include "core/machine.hpp"
#include "core/text.hpp"
#include "engine/json.hpp"
#include "net/page_server.hpp"
#include "net/resolver.hpp"

namespace palestra {
namespace {

using Clock = std::chrono::steady_clock;

/// How long after a Prometheus's last call its next is still expected. The manual asks for a scrape every 15 s.
constexpr std::chrono::seconds longest_scrape_gap{20};
constexpr std::size_t most_scrapers = 16;
constexpr std::size_t most_warnings = 16;

using SeriesValue = std::function<double(const Status&)>;

/// Reads every series from one status when it is scraped, so that a scrape's figures agree with each other.
class Series {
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

  /// Runs before the series that are declared after it are read.
  void prepare(const StatusListener& step) { updates_.push_back(step); }

  std::string page(const Status& status) const {
    for (const auto& update : updates_) update(status);
    return prometheus::TextSerializer().Serialize(registry_->Collect());
  }

 private:
  std::shared_ptr<prometheus::Registry> registry_ = std::make_shared<prometheus::Registry>();
  std::vector<StatusListener> updates_;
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
  const auto hosts = std::make_shared<HostUsage>();
  series.prepare([hosts](const Status&) { *hosts = HostUsage::measure(); });
  series.gauge("hosts", "Hosts that this process runs", [hosts](const Status&) { return hosts->processes; });
  series.counter("host_cpu_seconds_total", "CPU time of this process's hosts",
                 [hosts](const Status&) { return hosts->cpu_seconds; });
  series.gauge("host_resident_bytes", "Memory of this process's hosts",
               [hosts](const Status&) { return hosts->resident_bytes; });
}

void declare_settings(Series& series, const TrainConfig& config) {
  const auto always = [](double value) { return [value](const Status&) { return value; }; };
  series.gauge("run_info", "1, labelled with the game", always(1), {{"game", config.play.game->name}});
  series.gauge("critic_info", "1, labelled with ppo.critic", always(1),
               {{"critic", config.ppo.critic == Critic::action ? "action" : "state"}});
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
  series.gauge("final_return", "Seat 0's mean return by a finished run's policy; NaN until it is measured",
               [](const Status& status) { return status.final_return; });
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

Series series_of_worker() {
  Series series;
  declare_process(series);
  series.gauge("worker_joined", "1 while a learner has this process on",
               of(&Status::client, &transport::ClientState::joined));
  series.counter("worker_parcels_total", "Parcels sent", of(&Status::client, &transport::ClientState::parcels));
  return series;
}

Series series_of_learner(const TrainConfig& config, int ranks) {
  Series series;
  declare_process(series);
  declare_settings(series, config);
  declare_learning(series);
  declare_system(series);
  declare_phases(series);
  declare_ranks(series, ranks);
  declare_play(series, config);
  return series;
}

/// Prometheus and the agents that stand in for it send these. Nobody waits for a person with curl.
bool is_from_prometheus(const net::PageServer::Request& request) {
  return request.headers.contains("x-prometheus-scrape-timeout-seconds") ||
         request.headers.contains("x-prometheus-refresh-interval-seconds");
}

}  // namespace

class Metrics::Server {
 public:
  /// A worker process has no run's name, and lists no targets.
  Server(const net::Address& address, Series series, std::optional<std::string> run_name)
      : series_(std::move(series)), run_name_(std::move(run_name)), host_(address.host) {
    try {
      pages_.emplace(address, std::bind_front(&Server::answer, this));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(concat("cannot serve metrics on ", address.text(), ": ", error.what()));
    }
  }

  void amend(const std::function<void(Status&)>& change) {
    const std::scoped_lock lock(mutex_);
    change(latest_);
    ++edition_;
  }

  void await_scrape(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    const std::map<std::string, Scraper> awaited = scrapers_;
    bool said = false;
    for (const auto& scraper : awaited) {
      const std::string& client = scraper.first;
      const auto deadline = scraper.second.called + longest_scrape_gap;
      if (stop.stop_requested() || Clock::now() >= deadline) continue;
      if (!std::exchange(said, true)) log_info("waiting for Prometheus to scrape the results");
      scraped_.wait_until(lock, stop, deadline,
                          [&] { return !scrapers_.contains(client) || scrapers_.at(client).edition == edition_; });
    }
  }

  const net::Address& address() const { return pages_->address(); }
  std::string url() const { return concat("http://", host_, ':', address().port, "/metrics"); }

 private:
  using Page = net::PageServer::Page;
  using Request = net::PageServer::Request;

  struct Scraper {
    Clock::time_point called;
    std::int64_t edition = -1;  ///< Of the last status that it was sent.
  };

  std::optional<Page> answer(const Request& request) {
    const bool wants_targets = request.path == "/targets" && run_name_;
    // Prometheus keeps a learner's last list, and would put the next run at this port under the last one's name.
    const bool is_for_another_run = request.query.starts_with("run_hash=") && request.query != "run_hash=" + run_hash();
    if ((request.path != "/metrics" && !wants_targets) || is_for_another_run) return std::nullopt;

    std::unique_lock lock(mutex_);
    const Status status = latest_;
    const std::int64_t edition = edition_;
    const bool is_awaited = is_from_prometheus(request) && note_call(request.client);
    lock.unlock();
    if (wants_targets) return Page{"application/json", to_line(targets(*status.roster, request)) + '\n'};
    Page page{"text/plain; version=0.0.4; charset=utf-8", series_.page(status)};
    if (is_awaited) page.on_sent = std::bind_front(&Server::note_scrape, this, request.client, edition);
    return page;
  }

  /// With the lock held. False if there are too many others.
  bool note_call(const std::string& client) {
    const auto now = Clock::now();
    std::erase_if(scrapers_, [&](const auto& entry) { return now > entry.second.called + longest_scrape_gap; });
    if (scrapers_.size() == most_scrapers && !scrapers_.contains(client)) return false;
    scrapers_[client].called = now;
    return true;
  }

  void note_scrape(const std::string& client, std::int64_t edition) {
    const std::scoped_lock lock(mutex_);
    if (scrapers_.contains(client)) scrapers_.at(client).edition = edition;
    scraped_.notify_all();
  }

  std::string run_hash() const { return concat(std::hex, std::hash<std::string>()(run_name_.value_or(""))); }

  /// In the format of Prometheus's HTTP service discovery.
  Json targets(const std::vector<transport::RemoteProcess>& processes, const Request& request) {
    const Enquirer enquirer{request.server.host, is_own(request.client)};
    std::set<std::string> workers;
    for (const transport::RemoteProcess& process : processes) {
      if (const auto target = scrape_address(process, enquirer)) {
        workers.insert(target->text());
      } else if (process.metrics && warned_.size() < most_warnings && warned_.insert(process.address).second) {
        log_warning("Prometheus is not told of the worker on ", quote(process.machine.host), ", which connects from ",
                    process.address, " and serves its metrics at ", process.metrics->text(), ". Give it --metrics ",
                    is_ipv6(process.address) ? "[::]:" : "0.0.0.0:", process.metrics->port);
      }
    }
    const std::string name = run_name_.value_or("");
    return Json::array({{{"targets", Json::array({request.server.text()})},
                         {"labels", {{"run", name}, {"role", "learner"}, {"__param_run_hash", run_hash()}}}},
                        {{"targets", workers}, {"labels", {{"run", name}, {"role", "worker"}}}}});
  }

  // The pages' thread alone uses these two.
  Series series_;
  std::set<std::string> warned_;

  std::optional<std::string> run_name_;
  std::string host_;  ///< As it was given.
  std::mutex mutex_;
  std::condition_variable_any scraped_;
  Status latest_;
  std::int64_t edition_ = 0;
  std::map<std::string, Scraper> scrapers_;  ///< By address.
  std::optional<net::PageServer> pages_;     ///< Last, so that its thread ends first.
};

Metrics::Metrics(const net::Address& address)
    : server_(std::make_unique<Server>(address, series_of_worker(), std::nullopt)) {}

Metrics::Metrics(const net::Address& address, const std::string& run_name, const TrainConfig& config, int ranks)
    : server_(std::make_unique<Server>(address, series_of_learner(config, ranks), run_name)) {}

Metrics::~Metrics() = default;

void Metrics::publish(const Status& status) {
  amend([&](Status& latest) { latest = status; });
}

void Metrics::amend(const std::function<void(Status&)>& change) { server_->amend(change); }
void Metrics::await_scrape(const std::stop_token& stop) { server_->await_scrape(stop); }
const net::Address& Metrics::address() const { return server_->address(); }
std::string Metrics::url() const { return server_->url(); }

}  // namespace palestra
