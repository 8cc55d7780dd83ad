#include "learner/run/comparison.hpp"

#include <set>

#include "config/toml.hpp"
#include "core/error.hpp"
#include "core/machine.hpp"
#include "core/thread_pool.hpp"

namespace palestra {
namespace {

using Options = std::map<std::string, std::string>;

constexpr std::string_view unknown = "unknown";
/// Earlier snapshots are so weak that they would flatten the rest of a curve.
constexpr double first_share_measured = 0.05;
constexpr double last_share_scored = 0.1;
/// Of a curve's length. Two seeds' lines of history do not fall at the very same moments.
constexpr double slack_at_ends = 0.03;

std::shared_ptr<const Ruleset> rules_of(const Policy& policy, const Catalogue& catalogue) {
  config::Settings rules = policy.rules;
  if (!OutsideName::parse(policy.game))
    std::erase_if(rules, [](const auto& rule) { return is_rule_for_training(rule.first); });
  return catalogue.game(policy.game).read_rules(config::Reader(rules));
}

/// What a survey found may differ from one run to the next.
config::Settings own_rules(const Policy& policy, const Catalogue& catalogue) {
  config::Settings rules = OutsideName::parse(policy.game) ? policy.rules : rules_of(policy, catalogue)->rules;
  std::erase_if(rules, [](const auto& rule) { return rule.first.starts_with("palestra."); });
  return rules;
}

void expect_same_game(const RunSummary& first, const RunSummary& other, const Catalogue& catalogue) {
  const auto refuse = [&](const std::string& verb, const std::string& its, const std::string& theirs) {
    throw UsageError(concat("these runs cannot be ranked together: ", first.folder.string(), verb, its, ", and ",
                            other.folder.string(), verb, theirs));
  };
  if (first.policy->game != other.policy->game) refuse(" plays ", first.policy->game, other.policy->game);
  config::Settings its = own_rules(*first.policy, catalogue);
  config::Settings theirs = own_rules(*other.policy, catalogue);
  if (its == theirs) return;
  const auto in_brief = [](config::Settings changed, const config::Settings& beside) {
    changed = differences(changed, beside);
    if (changed.contains("rule_set")) changed = {{"rule_set", changed.at("rule_set")}};
    while (changed.size() > 8) changed.erase(std::prev(changed.end()));
    return changed.empty() ? "no such rule" : in_words(changed, "rules.");
  };
  refuse(" has ", in_brief(its, theirs), in_brief(theirs, its));
}

/// Those that say what was trained.
Options options_of(const RunSummary& run) {
  Options options;
  const config::Settings settings = run.options.value_or(config::Settings());
  for (const auto& [key, setting] : settings) {
    if (key == "seed" || key == "game" || key.starts_with("checkpoint.") || key.starts_with("relative_to.")) continue;
    options[key] = key == "decisions" || key == "time" ? to_toml(setting.value) : run.values_of(key);
  }
  // Beside a length in decisions, a time only ends one invocation.
  if (options.contains("decisions") && options.at("decisions") != "0") options.erase("time");
  if (options.contains("exploiters.every") && options.at("exploiters.every") == "0") {
    // They do nothing, and some follow the policy's own.
    std::erase_if(options,
                  [](auto& one) { return one.first.starts_with("exploiters.") && one.first != "exploiters.every"; });
  }
  if (!run.options) options["options"] = concat(unknown, " in ", run.folder.string());
  return options;
}

std::string value_of(const std::string& key, const Options& options, const RunSummary& run) {
  if (options.contains(key)) return options.at(key);
  return run.provenance.empty() || !run.options ? std::string(unknown) : "unset";
}

/// An option that an older release lacked is no difference by itself.
std::vector<std::string> differing_keys(const std::vector<Options>& options, const std::vector<RunSummary>& runs) {
  std::map<std::string, std::set<std::string>> values;
  for (const Options& own : options) {
    for (const auto& [key, value] : own) values[key];
  }
  std::vector<std::string> keys;
  for (auto& [key, seen] : values) {
    for (std::size_t run = 0; run < runs.size(); ++run) seen.insert(value_of(key, options[run], runs[run]));
    if (key != "options") seen.erase(std::string(unknown));
    if (seen.size() > 1) keys.push_back(key);
  }
  return keys;
}

void group(Comparison& comparison, const std::vector<Options>& options) {
  comparison.differing = differing_keys(options, comparison.runs);
  comparison.variants.clear();
  for (std::size_t run = 0; run < options.size(); ++run) {
    std::vector<std::string> values;
    values.reserve(comparison.differing.size());
    for (const std::string& key : comparison.differing)
      values.push_back(value_of(key, options[run], comparison.runs[run]));
    const auto same = std::ranges::find(comparison.variants, values, &Comparison::Variant::values);
    (same != comparison.variants.end() ? *same : comparison.variants.emplace_back(Comparison::Variant{{}, values}))
        .runs.push_back(run);
  }
}

/// Whoever trains one seed with two programs is comparing the programs.
bool repeats_a_seed_with_another_program(const Comparison::Variant& variant, const std::vector<RunSummary>& runs) {
  std::map<std::string, std::optional<std::string>> programs;
  return std::ranges::any_of(variant.runs, [&](std::size_t index) {
    const RunSummary& run = runs[index];
    return programs.try_emplace(run.seed(), run.program()).first->second != run.program();
  });
}

std::optional<double> late_mean(const RunSummary& run, const std::string& name) {
  if (!run.curves.contains(name)) return std::nullopt;
  const std::vector<HistoryPoint>& curve = run.curves.at(name);
  std::vector<double> late;
  for (const HistoryPoint& point : curve) {
    if (point.decisions >= (1 - last_share_scored) * curve.back().decisions) late.push_back(point.value);
  }
  return Estimate::of(late).mean;
}

}  // namespace

bool is_rule_for_training(std::string_view key) {
  return key == "vary" || key.starts_with("rewards.") || key.starts_with("detector.");
}

Comparison Comparison::of(const std::vector<std::filesystem::path>& folders, const Catalogue& catalogue) {
  Comparison comparison{.runs = std::vector<RunSummary>(folders.size())};
  std::vector<RunSummary>& runs = comparison.runs;
  run_jobs(runs.size(), usable_cpus(), [&](std::size_t index) { runs[index] = RunSummary::read(folders[index]); });
  std::vector<Options> options;
  for (const RunSummary& run : runs) {
    expect_same_game(runs.front(), run, catalogue);
    options.push_back(options_of(run));
  }
  group(comparison, options);
  if (std::ranges::any_of(comparison.variants,
                          [&](auto& one) { return repeats_a_seed_with_another_program(one, runs); })) {
    for (std::size_t run = 0; run < runs.size(); ++run)
      options[run]["program"] = runs[run].program().value_or("not recorded");
    group(comparison, options);
  }
  return comparison;
}

std::shared_ptr<const Ruleset> Comparison::ruleset(const Catalogue& catalogue) const {
  return rules_of(*runs.front().policy, catalogue);
}

std::vector<Contestant> Comparison::players() const {
  std::vector<Contestant> all;
  all.reserve(runs.size());
  for (const RunSummary& run : runs) all.push_back({.name = run.folder.string(), .policy = run.policy});
  return all;
}

void Comparison::measure_snapshots(const GameEntry& game, const Ruleset& ruleset) {
  if (ruleset.layout || !game.is_solved_exactly(ruleset)) return;
  run_jobs(runs.size(), usable_cpus(), [&](std::size_t index) {
    RunSummary& run = runs[index];
    const auto folder = RunFiles(run.folder).snapshots();
    for (const std::int64_t count : numbered_files(folder)) {
      const auto decisions = static_cast<double>(count);
      if (decisions < first_share_measured * static_cast<double>(run.decisions)) continue;
      try {
        const Contestant snapshot = Contestant::of_policy("snapshot", numbered_file(folder, count), ruleset);
        run.curves["exploitability"].push_back(
            {decisions, run.seconds_at(decisions), quick_exploitability(snapshot, game, ruleset).value_or(NAN)});
      } catch (const std::runtime_error&) {
        continue;  // it is damaged, and the others still make a curve
      }
    }
  });
}

void Comparison::rank(bool is_judged_by_returns,
                      const std::function<std::optional<double>(const Contestant&)>& exploitability) {
  scores.assign(runs.size(), std::nullopt);
  if (exploitability) std::ranges::transform(players(), scores.begin(), exploitability);
  if (scores.front()) {
    measure = Measure::exploitability;
  } else if (is_judged_by_returns) {
    measure = Measure::mean_return;
    std::ranges::transform(runs, scores.begin(),
                           [](const RunSummary& run) { return late_mean(run, "play/mean_return"); });
  } else if (tournament) {
    measure = Measure::elo;
    for (const Tournament::Row& row : tournament->rows)
      scores[std::ranges::find(runs, row.player.policy, &RunSummary::policy) - runs.begin()] = row.elo;
  }
  for (Variant& variant : variants) variant.score = over_seeds(variant, [&](std::size_t run) { return scores[run]; });
  const double sign = measure == Measure::exploitability ? 1 : -1;
  std::ranges::stable_sort(variants, {},
                           [&](const Variant& one) { return one.score ? sign * one.score->mean : HUGE_VAL; });
}

std::optional<Estimate> Comparison::over_seeds(const Variant& variant,
                                               const std::function<std::optional<double>(std::size_t)>& figure) const {
  std::map<std::string, std::vector<double>> by_seed;
  for (const std::size_t run : variant.runs) {
    if (const auto value = figure(run)) by_seed[runs[run].seed()].push_back(*value);
  }
  std::vector<double> means;
  means.reserve(by_seed.size());
  for (const auto& [seed, values] : by_seed) means.push_back(Estimate::of(values).mean);
  return means.empty() ? std::nullopt : std::optional(Estimate::of(means));
}

std::vector<std::pair<double, Estimate>> Comparison::mean_curve(const Variant& variant, const std::string& name,
                                                                double HistoryPoint::* axis) const {
  std::vector<std::size_t> measured;
  std::ranges::copy_if(variant.runs, std::back_inserter(measured),
                       [&](std::size_t run) { return runs[run].curves.contains(name); });
  if (measured.empty()) return {};
  const auto reach = [&](std::size_t run) { return runs[run].curves.at(name).back().*axis; };
  const std::vector<HistoryPoint>& longest = runs[std::ranges::max(measured, {}, reach)].curves.at(name);
  const double slack = slack_at_ends * longest.back().*axis;
  std::vector<std::pair<double, Estimate>> means;
  for (const HistoryPoint& moment : longest) {
    const double at = moment.*axis;
    const auto mean = over_seeds({measured}, [&](std::size_t run) -> std::optional<double> {
      const std::vector<HistoryPoint>& curve = runs[run].curves.at(name);
      const bool has_finished = runs[run].progress >= 1.0;
      if (at < curve.front().*axis - slack || (!has_finished && at > reach(run) + slack)) return std::nullopt;
      return interpolate(curve, axis, at, &HistoryPoint::value);
    });
    if (mean) means.emplace_back(at, *mean);
  }
  return means;
}

}  // namespace palestra
