#include "cli/report/comparison_page.hpp"

#include <set>

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "cli/console.hpp"
#include "cli/report/charts.hpp"
#include "cli/report/tournament_views.hpp"
#include "cli/shell.hpp"

namespace palestra::cli {
namespace {

using Measure = Comparison::Measure;

constexpr std::size_t longest_label = 60;
constexpr std::size_t most_entries_shown = 40;  ///< Of a run's provenance.

std::string measure_name(Measure measure) {
  constexpr std::array names = {"", "exploitability", "Elo", "mean return"};
  return names.at(static_cast<int>(measure));
}

std::string figure(double value, Measure measure) {
  return measure == Measure::elo ? std::to_string(std::lround(value)) : fmt::format("{:.3g}", value);
}

std::string with_margin(const std::optional<Estimate>& score, Measure measure) {
  if (!score) return "";
  const auto margin = score->margin();
  return figure(score->mean, measure) + (margin ? " ± " + figure(*margin, measure) : "");
}

/// Exploitabilities differ by factors, and the larger scatter more, so it is their logarithms that are compared.
std::optional<Estimate> for_comparing(const Comparison& comparison, const Comparison::Variant& variant) {
  if (comparison.measure != Measure::exploitability) return variant.score;
  return comparison.over_seeds(
      variant, [&](std::size_t run) { return std::log(std::max(1e-9, comparison.scores[run].value_or(0))); });
}

/// Its letter and what sets it apart, if that is short.
std::string label_of(const Comparison& comparison, std::size_t place) {
  const Comparison::Variant& variant = comparison.variants[place];
  std::vector<std::string> parts;
  parts.reserve(comparison.differing.size());
  for (std::size_t i = 0; const std::string& key : comparison.differing)
    parts.push_back(key + " = " + variant.values[i++]);
  std::string words = join(parts);
  if (words.empty() || words.size() > longest_label)
    words = comparison.runs[variant.runs.front()].folder.string() +
            (variant.runs.size() > 1 ? ", and its other seeds" : "");
  return variant_letter(place) + ": " + words;
}

std::string chart_pair(const Comparison& comparison, const std::string& name, const std::string& title,
                       double scale = 1) {
  std::string html;
  for (const auto axis : {&HistoryPoint::decisions, &HistoryPoint::seconds}) {
    const double longest = std::ranges::max_element(comparison.runs, {}, &RunSummary::seconds)->seconds;
    auto [unit, label] = longest > 7200  ? std::pair(3600.0, "hours of training")
                         : longest > 300 ? std::pair(60.0, "minutes of training")
                                         : std::pair(1.0, "seconds of training");
    if (axis == &HistoryPoint::decisions) std::tie(unit, label) = std::pair(1.0, "decisions");
    std::vector<Curve> curves;
    for (const Comparison::Variant& variant : comparison.variants) {
      Curve& curve = curves.emplace_back(Curve{.name = label_of(comparison, curves.size()), .banded = true});
      for (const auto& [at, mean] : comparison.mean_curve(variant, name, axis))
        curve.points.push_back({at / unit, scale * mean.mean, scale * mean.margin().value_or(0)});
    }
    html += curves_chart(title, std::move(curves), label);
  }
  return html;
}

std::string curves(const Comparison& comparison) {
  const bool by_stakes = comparison.tournament && comparison.tournament->by_stakes;
  const std::string_view evaluated = by_stakes ? "evaluation/mean_return/" : "evaluation/win_rate/";
  std::set<std::string> names;
  for (const RunSummary& run : comparison.runs) {
    for (const auto& [name, points] : run.curves) names.insert(name);
  }
  std::string html = chart_pair(comparison, "exploitability", "Exploitability");
  if (comparison.measure == Measure::mean_return)
    html += chart_pair(comparison, "play/mean_return", "Return in training");
  for (const std::string& name : names) {
    if (!name.starts_with(evaluated)) continue;
    const std::string rival = name.substr(evaluated.size());
    html += by_stakes ? chart_pair(comparison, name, "Mean return against " + rival)
                      : chart_pair(comparison, name, "Win rate against " + rival + ", %", 100);
  }
  return html + chart_pair(comparison, "train/entropy", "Entropy, in nats") +
         chart_pair(comparison, "train/value_loss", "Value loss") +
         chart_pair(comparison, "train/kl", "KL from the policy that played") +
         chart_pair(comparison, "system/decisions_per_second", "Decisions a second");
}

std::string state_of(const RunSummary& run) {
  std::string state = !run.progress        ? "no history"
                      : *run.progress >= 1 ? "finished"
                                           : fmt::format("{:.0f}% done", std::floor(100 * *run.progress));
  return run.damaged_lines == 0 ? state
                                : fmt::format("{}; damaged lines of history left out: {}", state, run.damaged_lines);
}

TextTable runs_table(const Comparison& comparison) {
  TextTable table = {{"", "run", "seed", measure_name(comparison.measure), "decisions", "time", "state", "program"}};
  for (std::size_t place = 0; place < comparison.variants.size(); ++place) {
    for (const std::size_t index : comparison.variants[place].runs) {
      const RunSummary& run = comparison.runs[index];
      const auto score = comparison.scores[index];
      table.push_back({variant_letter(place), run.folder.string(), run.seed(),
                       score ? figure(*score, comparison.measure) : "", short_count(static_cast<double>(run.decisions)),
                       fmt::format("{:.0f} s", run.seconds), state_of(run), run.program().value_or("unknown")});
    }
  }
  return table;
}

std::string entry_in_words(const Json& entry) try {
  if (entry.at("kind") == "machine") {
    return escaped(fmt::format("A {} on {}: {} CPUs of {}, {:.0f} GB, {}", entry.at("role").get<std::string>(),
                               entry.at("host").get<std::string>(), entry.at("cpus").get<int>(),
                               entry.at("processor").get<std::string>(), entry.at("megabytes").get<double>() / 1000,
                               entry.at("system").get<std::string>()));
  }
  std::vector<std::string> words;
  for (const Json& word : entry.at("command")) words.push_back(shell_word(word));
  std::string html = fmt::format("{:%F %R} UTC, from {} decisions: <code>{}</code>",
                                 std::chrono::sys_seconds(std::chrono::seconds(entry.at("time").get<std::uint32_t>())),
                                 short_count(entry.at("decisions")), escaped(join(words, " ")));
  for (const auto& [key, change] : entry.at("changes").items())
    html += "<br>" +
            escaped(fmt::format("{} changed from {} to {}", key, to_line(change.at("from")), to_line(change.at("to"))));
  words.clear();
  for (const auto& [name, version] : entry.at("packages").items())
    words.push_back(name + ' ' + version.get<std::string>());
  return words.empty() ? html : html + "<br><small>" + escaped(join(words)) + "</small>";
} catch (const Json::exception&) {
  return "A line that this version cannot read";
}

std::string origins(const Comparison& comparison) {
  std::string html;
  for (const RunSummary& run : comparison.runs) {
    const auto shown = std::span(run.provenance).last(std::min(run.provenance.size(), most_entries_shown));
    std::string items = run.provenance.empty() ? "<li>Its commands, program and machines are unknown</li>" : "";
    if (shown.size() < run.provenance.size()) items = "<li>Earlier ones are in its provenance.jsonl</li>";
    for (const Json& entry : shown) items += "<li>" + entry_in_words(entry) + "</li>";
    html += fmt::format("<details><summary>{}</summary><ul>{}</ul></details>", escaped(run.folder.string()), items);
  }
  return html;
}

}  // namespace

std::string variant_letter(std::size_t place) {
  constexpr std::size_t letters = 26;
  return (place < letters ? "" : variant_letter(place / letters - 1)) + static_cast<char>('A' + place % letters);
}

TextTable variants_table(const Comparison& comparison) {
  TextTable table = {{"", "seeds", measure_name(comparison.measure)}};
  std::ranges::copy(comparison.differing, std::back_inserter(table.front()));
  for (const Comparison::Variant& variant : comparison.variants) {
    const auto seeds = comparison.over_seeds(variant, [](std::size_t /*run*/) { return 0.0; });
    std::vector row = {variant_letter(table.size() - 1), std::to_string(seeds.value().samples),
                       with_margin(variant.score, comparison.measure)};
    std::ranges::copy(variant.values, std::back_inserter(row));
    table.push_back(row);
  }
  return table;
}

std::string verdict_of(const Comparison& comparison) {
  const auto& variants = comparison.variants;
  const auto best = for_comparing(comparison, variants.front());
  // Any of them might have come first, so every pair counts.
  const double pairs = static_cast<double>(variants.size() * (variants.size() - 1)) / 2;
  std::array<std::vector<std::string>, 3> others;  // beyond the noise, within it, and with too few seeds
  for (std::size_t place = 1; place < variants.size(); ++place) {
    const auto score = for_comparing(comparison, variants[place]);
    if (!best || !score) continue;
    const auto margin = best->margin_against(*score, pairs);
    const double lead = (best->mean - score->mean) * (comparison.measure == Measure::exploitability ? -1 : 1);
    others[!margin ? 2 : lead > *margin ? 0 : 1].push_back(variant_letter(place));
  }
  std::string words;
  if (!others[0].empty()) words += fmt::format(" Its lead over {} is beyond the noise of the seeds.", join(others[0]));
  if (!others[1].empty()) words += fmt::format(" Its lead over {} is within the noise of the seeds.", join(others[1]));
  if (!others[2].empty())
    words +=
        fmt::format(" Whether its lead over {} is luck cannot be told without two seeds of each.", join(others[2]));
  if (!words.empty()) words = fmt::format("A has the best {}.{}", measure_name(comparison.measure), words);
  if (std::ranges::any_of(comparison.runs, [](const RunSummary& run) { return run.progress.value_or(1) < 1; }))
    words += " Not every run has finished.";
  return std::string(trim(words));
}

std::string comparison_page(const Comparison& comparison, std::string_view remark) {
  const std::size_t count = comparison.runs.size();
  return whole_page(
      fmt::format("{} {} of {}", count, count == 1 ? "run" : "runs", comparison.runs.front().policy->game),
      trim(fmt::format("{} {}", verdict_of(comparison), remark)),
      section(
          "Variants",
          "Runs that differ only in their seeds, with the options that differ. ± is the 95% interval over the seeds.",
          html_table(variants_table(comparison)), "wide") +
          section("Curves", "Each variant's mean. A band is the 95% interval over its seeds.", curves(comparison),
                  "figures") +
          (comparison.tournament ? tournament_sections(*comparison.tournament) : "") +
          section("Runs", "", html_table(runs_table(comparison)), "wide") +
          section("What made them", "", origins(comparison), ""));
}

}  // namespace palestra::cli
