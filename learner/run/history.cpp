#include "learner/run/history.hpp"

#include <nlohmann/json.hpp>

#include "learner/run/history_scalars.hpp"

namespace palestra {
namespace {

double unix_time() { return Seconds(std::chrono::system_clock::now().time_since_epoch()).count(); }

/// When the run would have started, had it never been stopped. It dates the lines of 0.1.0, which have no `time`.
double nominal_start(const std::filesystem::path& history) {
  std::optional<double> start;
  Seconds trained{0};
  read_history(history, [&](const HistoryLine& line) {
    trained = line.trained;
    if (const auto time = line.number("time")) start = *time - trained.count();
    return !start;
  });
  return start.value_or(unix_time() - trained.count());
}

}  // namespace

History::History(const RunFiles& run, const TrainConfig& config, const Checkpoint& start)
    : events_(run.path(), config.settings, nominal_start(run.history())),
      earlier_time_(std::max(start.trained, restore(run.history(), start))),
      lines_(run.history()),
      stat_names_(config.play.ruleset->stat_names),
      written_{.stats = std::vector<double>(stat_names_.size())} {}

/// Returns the time that the lines which are left were trained for.
Seconds History::restore(const std::filesystem::path& file, const Checkpoint& start) {
  if (!is_regular_file(file)) return Seconds(0);
  const double started = nominal_start(file);
  // An exploiter's updates leave the decisions as they were.
  const auto is_later = [&](const HistoryLine& line) {
    return line.decisions > start.policy.decisions || line.number("version") > static_cast<double>(start.version);
  };
  // A damaged figure may look like a later one, so the cut comes after the last update that the checkpoint holds.
  std::uintmax_t bytes = 0;
  bool is_past = false;
  read_history(file, [&](const HistoryLine& line) {
    is_past = is_later(line) || (is_past && line.is_evaluation());
    if (!is_past) bytes = line.end;
    return true;
  });
  Seconds trained{0};
  read_history(file, [&](const HistoryLine& line) {
    if (line.end > bytes || is_later(line)) return line.end < bytes;
    const auto [values, step] = HistoryScalars::of(line);
    events_.add(values, step, line.number("time").value_or(started + line.trained.count()));
    trained = line.trained;
    return true;
  });
  resize_file(file, bytes);
  return trained;
}

void History::flush() {
  lines_.flush();
  events_.flush();
}

void History::add(const Report& report) {
  Json line = {{"kind", "update"},
               {"decisions", report.decisions},
               {"version", report.version},
               {"progress", report.progress},
               {"seconds", report.elapsed.count()},
               {"trained_seconds", (earlier_time_ + report.trained).count()},
               {"decisions_per_second", report.rate},
               {"lag", report.lag},
               {"dropped", report.queue.dropped},
               {"pool_size", report.pool_size}};
  if (report.of_exploiter) {
    line["exploiter_decisions"] = report.exploiter_decisions;
  } else {
    line["learning_rate"] = report.learning_rate;
    for (const auto& [name, term] : LossTerms::fields()) line[name] = report.terms.*term;
  }

  const Results& results = report.queue.results;
  for (std::size_t rival = 0; rival < opponent_kind_names.size(); ++rival) {
    const double matches = results.matches[rival] - written_.matches[rival];
    if (matches == 0) continue;
    line["matches"][opponent_kind_names[rival]] = static_cast<std::int64_t>(matches);
    line["win_rate"][opponent_kind_names[rival]] = (results.points[rival] - written_.points[rival]) / matches;
  }
  for (std::size_t i = 0; i < stat_names_.size() && results.seats > written_.seats; ++i) {
    line["stats"][stat_names_[i]] = (results.stats[i] - written_.stats[i]) / (results.seats - written_.seats);
  }
  if (results.seats > written_.seats) {
    line["mean_return"] = (results.returns - written_.returns) / (results.seats - written_.seats);
  }
  if (results.host_restarts > 0) {
    line["host_restarts"] = static_cast<std::int64_t>(results.host_restarts);
    line["dropped_episodes"] = static_cast<std::int64_t>(results.dropped);
  }
  written_ = results;
  write(std::move(line));
}

void History::add(const Evaluation& evaluation, std::optional<std::int64_t> chosen_at) {
  for (const auto& [opponent, result] : evaluation.results) {
    Json line = {{"kind", "evaluation"},
                 {"decisions", evaluation.decisions},
                 {"opponent", opponent},
                 {"games", result.games},
                 {"win_rate", result.win_rate},
                 {"ci95", result.ci95},
                 {"mean_return", result.mean_return}};
    if (chosen_at) line["chosen_at"] = *chosen_at;
    write(std::move(line));
  }
}

void History::write(Json line) {
  const double now = unix_time();
  line["time"] = rounded(now);
  const HistoryLine whole{&line, line["decisions"]};
  const auto [values, step] = HistoryScalars::of(whole);
  // The same weights are evaluated again when a run ends, or resumes, just after an evaluation.
  if (events_.add(values, step, now) || !whole.is_evaluation()) lines_.append(to_line(line) + '\n');
}

}  // namespace palestra
