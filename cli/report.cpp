#include <iostream>
#include <set>

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/outputs.hpp"
#include "cli/report/comparison_page.hpp"
#include "cli/report/tournament_views.hpp"
#include "cli/shell.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "policies/network/compute.hpp"
#include "policies/outside/outside.hpp"

namespace palestra::cli {
namespace {

namespace fs = std::filesystem;

constexpr Seconds time_for_matches{2.5};

/// A folder that is no run's stands for the runs under it.
std::vector<fs::path> folders_of(const std::vector<std::string>& words) {
  std::vector<fs::path> folders;
  for (const std::string& word : words) {
    const fs::path folder = word.substr(0, std::max<std::size_t>(word.find_last_not_of('/') + 1, 1));
    std::set<fs::path> inside;
    if (is_directory(folder) && !exists(RunFiles(folder).policy())) {
      for (fs::recursive_directory_iterator child(folder, fs::directory_options::skip_permission_denied);
           child != end(child); ++child) {
        if (std::error_code unreadable; exists(RunFiles(child->path()).policy(), unreadable)) {
          inside.insert(child->path());
          child.disable_recursion_pending();
        }
      }
    }
    if (inside.empty()) inside.insert(folder);
    folders.insert(folders.end(), inside.begin(), inside.end());
  }
  if (folders.size() > Tournament::most_players)
    throw UsageError(concat("a report takes at most ", Tournament::most_players, " runs, not ", folders.size()));
  for (std::set<fs::path> seen; const fs::path& folder : folders) {
    if (!seen.insert(weakly_canonical(absolute(folder))).second)
      throw UsageError(quote(folder.string()) + " is named twice");
  }
  return folders;
}

/// Plays the final policies, and ranks the variants. Returns what the reader should know of that.
std::string measure(Comparison& comparison, const ReportArguments& arguments, Catalogue& catalogue) {
  const Policy& first = *comparison.runs.front().policy;
  // No file may choose code to run.
  if (OutsideName::parse(first.game) && !arguments.allowed) {
    std::vector<Team> teams;
    config::Reader(first.rules).read("palestra.teams", teams, {0, max_agents}, {0, max_agents});
    comparison.rank(std::ranges::count(teams, 0) == std::ssize(teams));
    return comparison.runs.size() < 2
               ? ""
               : "To play the final policies against each other, add --allow " + shell_word(first.game);
  }
  if (arguments.allowed) {
    if (!OutsideName::parse(*arguments.allowed) || identity_of(*arguments.allowed) != first.game)
      throw UsageError(concat("--allow is for the runs' outside environment, and they play ", first.game));
    allow_outside(catalogue, *arguments.allowed);
  }
  const auto ruleset = comparison.ruleset(catalogue);
  const GameEntry& game = catalogue.game(first.game).under(*ruleset);
  const std::vector<Contestant> players = comparison.players();
  for (const Contestant& player : players) {
    if (const auto misfit = player.policy->misfit(*ruleset))
      throw UsageError(concat("cannot use ", player.name, ": ", *misfit));
  }
  if (players.size() > 1) {
    const std::int64_t games =
        arguments.games ? *arguments.games : Tournament::games_within(time_for_matches, players, game, *ruleset);
    comparison.tournament = Tournament::play(players, game, *ruleset, {.games = games});
  }
  if (arguments.html) comparison.measure_snapshots(game, *ruleset);
  comparison.rank(ruleset->is_judged_by_returns(),
                  [&](const Contestant& player) { return quick_exploitability(player, game, *ruleset); });
  const auto& tournament = comparison.tournament;
  return tournament && comparison.measure == Comparison::Measure::elo
             ? fmt::format("Each pair played {} games; --games sets that.", tournament->games)
             : "";
}

Json to_json(const Comparison& comparison) {
  constexpr std::array measures = {"none", "exploitability", "elo", "mean_return"};
  const auto known = [](const auto& value) { return value ? Json(*value) : Json(); };
  Json json = comparison.tournament ? tournament_json(*comparison.tournament) : Json::object();
  json["game"] = comparison.runs.front().policy->game;
  json["measure"] = measures.at(static_cast<int>(comparison.measure));
  for (std::size_t place = 0; const auto& [runs, values, score] : comparison.variants) {
    Json variant = {{"variant", variant_letter(place++)}, {"options", Json::object()}, {"score", {}}, {"ci95", {}}};
    for (std::size_t i = 0; i < values.size(); ++i) variant["options"][comparison.differing[i]] = values[i];
    if (score) variant["score"] = score->mean;
    if (const auto margin = score ? score->margin() : std::nullopt; score && margin)
      variant["ci95"] = {score->mean - *margin, score->mean + *margin};
    for (const std::size_t index : runs) {
      const RunSummary& run = comparison.runs[index];
      variant["runs"].push_back(run.folder.string());
      json["runs"][index] = {{"run", run.folder.string()},
                             {"variant", variant["variant"]},
                             {"seed", run.options ? settings_to_json(*run.options)["seed"] : Json()},
                             {"decisions", run.decisions},
                             {"seconds", run.seconds},
                             {"progress", known(run.progress)},
                             {"score", known(comparison.scores[index])},
                             {"program", known(run.program())},
                             {"damaged_lines", run.damaged_lines}};
    }
    json["variants"].push_back(variant);
  }
  return json;
}

}  // namespace

int report_command(const ReportArguments& arguments, const Context& context) {
  compute_with_threads(1);
  if (arguments.html) check_output(*arguments.html, OutputKind::page);
  Comparison comparison = Comparison::of(folders_of(arguments.runs), context.catalogue);
  for (const RunSummary& run : comparison.runs) {
    if (run.damaged_lines > 0)
      log_warning("left out the damaged lines of ", RunFiles(run.folder).history().string(), ": ", run.damaged_lines);
    if (!run.options)
      log_warning("cannot read ", RunFiles(run.folder).config().string(), ", so that run's options are unknown");
  }
  const std::string remark = measure(comparison, arguments, context.catalogue);
  if (arguments.html) write_page(*arguments.html, comparison_page(comparison, remark));
  if (!remark.empty()) log_info(remark);
  if (context.json) {
    std::cout << to_line(to_json(comparison)) << '\n';
    return 0;
  }
  TextTable table = variants_table(comparison);
  table.front().emplace_back("runs");
  for (std::size_t place = 0; const Comparison::Variant& variant : comparison.variants) {
    std::vector<std::string> names;
    names.reserve(variant.runs.size());
    for (const std::size_t run : variant.runs) names.push_back(comparison.runs[run].folder.string());
    table[++place].push_back(join(names, " "));
  }
  const std::string verdict = verdict_of(comparison);
  std::cout << plain_table(table) << (verdict.empty() ? "" : verdict + '\n');
  return 0;
}

}  // namespace palestra::cli
