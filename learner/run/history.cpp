#include "learner/run/history.hpp"

#include <fstream>

#include <nlohmann/json.hpp>

namespace palestra {
namespace {

/// Returns the time that the lines which are left were trained for.
Seconds cut_after(const std::filesystem::path& file, std::int64_t decisions) {
  if (!is_regular_file(file)) return Seconds(0);
  std::ifstream lines(file, std::ios::binary);
  std::uintmax_t bytes = 0;
  double trained = 0;
  double clock = 0;  // of the line before; each invocation starts it again
  // A last line with no newline was cut short.
  for (std::string line; std::getline(lines, line) && !lines.eof(); bytes += line.size() + 1) {
    const Json written = Json::parse(line, nullptr, false);
    const auto number = [&](const char* key) {
      return written.contains(key) && written[key].is_number() ? std::optional<double>(written[key].get<double>())
                                                               : std::nullopt;
    };
    if (number("decisions") > static_cast<double>(decisions)) break;
    const auto now = number("seconds");
    if (!now) continue;
    trained = number("trained_seconds").value_or(trained + *now - (*now > clock ? clock : 0));
    clock = *now;
  }
  if (!lines.is_open() || lines.bad())
    throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
  resize_file(file, bytes);
  return Seconds(trained);
}

}  // namespace

History::History(const std::filesystem::path& file, std::int64_t decisions, Seconds trained,
                 std::vector<std::string> stat_names)
    : earlier_time_(std::max(trained, cut_after(file, decisions))),
      lines_(file),
      stat_names_(std::move(stat_names)),
      written_{.stats = std::vector<double>(stat_names_.size())} {}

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
  if (!report.of_exploiter) {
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
  write(line);
}

void History::add(const Evaluation& evaluation) {
  for (const auto& [opponent, result] : evaluation.results) {
    write({{"kind", "evaluation"},
           {"decisions", evaluation.decisions},
           {"opponent", opponent},
           {"games", result.games},
           {"win_rate", result.win_rate},
           {"ci95", result.ci95},
           {"mean_return", result.mean_return}});
  }
}

void History::write(const Json& line) { lines_.append(to_line(line) + '\n'); }

}  // namespace palestra
