#include "learner/run/run_summary.hpp"

#include <ranges>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "learner/run/history_scalars.hpp"
#include "learner/run/provenance.hpp"

namespace palestra {
namespace {

constexpr std::string_view clock_curve = "train/version";
constexpr std::size_t commit_digits = 10;

/// The last point stays as it is, so that a curve ends where its run does.
std::vector<HistoryPoint> thinned(const std::vector<HistoryPoint>& points) {
  const std::size_t group = points.size() / RunSummary::most_points + 1;
  const auto body = std::span(points).first(points.size() - 1);
  std::vector<HistoryPoint> means;
  for (std::size_t first = 0; first < body.size(); first += group) {
    const auto part = body.subspan(first, std::min(group, body.size() - first));
    const auto count = static_cast<double>(part.size());
    HistoryPoint& mean = means.emplace_back();
    for (const auto [decisions, seconds, value] : part)
      mean = {mean.decisions + decisions / count, mean.seconds + seconds / count, mean.value + value / count};
  }
  means.push_back(points.back());
  return means;
}

std::optional<config::Settings> options_of(const RunFiles& run) try {
  return config::load_toml(run.config());
} catch (const std::runtime_error&) {
  return std::nullopt;
}

}  // namespace

RunSummary RunSummary::read(const std::filesystem::path& folder) {
  const RunFiles run(folder);
  if (std::error_code unreadable; !exists(run.policy(), unreadable))
    throw UsageError(concat(quote(folder.string()), " is not a run's folder: it has no ", Policy::file_in_run));
  RunSummary summary{folder, std::make_shared<const Policy>(Policy::load(run.policy())), options_of(run),
                     Provenance::read(run)};
  summary.decisions = summary.policy->decisions;
  summary.damaged_lines = read_history(run.history(), [&](const HistoryLine& line) {
    if (!line.is_evaluation()) summary.decisions = std::max(summary.policy->decisions, line.decisions);
    summary.seconds = line.trained.count();
    if (const auto progress = line.number("progress")) summary.progress = progress;
    const auto [values, step] = HistoryScalars::of(line);
    for (const auto& [name, value] : values) {
      std::vector<HistoryPoint>& curve = summary.curves[name];
      // A step that is above the next is a damaged one.
      if (!line.is_evaluation() && !curve.empty() && curve.back().decisions > static_cast<double>(step))
        curve.pop_back();
      if (curve.empty() || curve.back().decisions < static_cast<double>(step))
        curve.push_back({static_cast<double>(step), summary.seconds, value});
    }
    return true;
  });
  for (auto& [name, curve] : summary.curves) curve = thinned(curve);
  if (const auto kept = numbered_files(run.snapshots());
      summary.progress < 1.0 && !kept.empty() && kept.back() > summary.policy->decisions)
    summary.policy = std::make_shared<const Policy>(Policy::load(numbered_file(run.snapshots(), kept.back())));
  return summary;
}

std::string RunSummary::seed() const {
  return options && options->contains("seed") ? to_toml(options->at("seed").value) : "unknown";
}

std::optional<std::string> RunSummary::program() const {
  for (const Json& entry : std::views::reverse(provenance)) {
    if (!entry.value("version", Json()).is_string() || (decisions > 0 && entry.value("decisions", Json()) >= decisions))
      continue;
    std::string words = entry["version"];
    if (entry.value("commit", Json()).is_string())
      words += ' ' + entry["commit"].get<std::string>().substr(0, commit_digits);
    return entry.value("modified", Json()) == true ? words + ", modified" : words;
  }
  return std::nullopt;
}

std::string RunSummary::values_of(const std::string& option) const {
  std::map<std::int64_t, std::string> from;  // decisions
  for (const Json& entry : provenance) {
    try {
      const Json& change = entry.at("changes").at(option);
      const auto written = [&](const char* side) {
        return change.at(side).is_null() ? "unset"
                                         : to_toml(settings_from_json({{"value", change[side]}}, "").at("value").value);
      };
      from.emplace(0, written("from"));
      if (entry.at("decisions") < std::max<std::int64_t>(decisions, 1))
        from[entry["decisions"].get<std::int64_t>()] = written("to");
    } catch (const std::exception&) {
      continue;  // it did not change this one
    }
  }
  if (from.empty()) return to_toml(options.value().at(option).value);
  std::string words;
  for (std::string last; const auto& [at, value] : from) {
    if (std::exchange(last, value) != value) words += words.empty() ? value : concat(", then ", value, " from ", at);
  }
  return words;
}

double RunSummary::seconds_at(double trained_decisions) const {
  std::vector<HistoryPoint> clock(1);
  if (const auto found = curves.find(std::string(clock_curve)); found != curves.end())
    clock.insert(clock.end(), found->second.begin(), found->second.end());
  return interpolate(clock, &HistoryPoint::decisions, trained_decisions, &HistoryPoint::seconds);
}

double interpolate(std::span<const HistoryPoint> points, double HistoryPoint::* axis, double at,
                   double HistoryPoint::* figure) {
  const auto after = std::ranges::upper_bound(points, at, {}, axis);
  if (after == points.begin()) return points.front().*figure;
  if (after == points.end()) return points.back().*figure;
  const HistoryPoint& low = after[-1];
  const HistoryPoint& high = *after;
  return std::lerp(low.*figure, high.*figure, (at - low.*axis) / (high.*axis - low.*axis));
}

}  // namespace palestra
