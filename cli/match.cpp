#include "learner/evaluation/match.hpp"

#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "cli/players.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/parse.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

/// The players that '+' joins. The name of a file that exists is never split.
std::vector<std::string> parts_of(const std::string& word) {
  std::vector<std::string> parts = {""};
  std::error_code unreadable;
  const bool whole = exists(parse_path(word), unreadable);
  for (const char letter : word) {
    if (letter == '+' && !whole) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

/// One player, or as many as a team has seats.
Side side_named(const std::string& word, Players& players, const EnvSpec& game) {
  const std::vector<std::string> parts = parts_of(word);
  for (Team team = 0; team < game.team_count() && parts.size() > 1; ++team) {
    if (std::ssize(parts) == game.team_size(team)) continue;
    throw UsageError(concat(quote(word), " is not a file, and names ", parts.size(), " players, but a team of ",
                            game.info.name, " has ", game.team_size(team)));
  }
  Side side;
  for (const std::string& part : parts) {
    if (part.empty()) throw UsageError(concat(quote(word), " lacks a player's name"));
    const auto [name, player] = players.find(part);
    side.push_back({name, player});
  }
  return side;
}

Json to_json(const MatchResult& result, const MatchArguments& arguments, const Ruleset& ruleset) {
  Json stats = {Json::object(), Json::object()};
  for (std::size_t i = 0; i < ruleset.stat_names.size(); ++i) {
    for (const int player : {0, 1}) stats[player][ruleset.stat_names[i]] = result.stats[player][i];
  }
  return {{"game", ruleset.info.name},
          {"players", {arguments.first, arguments.second}},
          {"games", result.games},
          {"draws", result.draws},
          {"dropped_episodes", result.dropped},
          {"win_rate", result.win_rate},
          {"ci95", result.ci95},
          {"win_rate_by_seat", result.win_rate_by_team},
          {"mean_return", result.mean_return},
          {"rival_return", result.rival_return},
          {"stats", stats}};
}

void print_text(const MatchResult& result, const MatchArguments& arguments, const Ruleset& ruleset) {
  std::cout << fmt::format("{} wins {} of {} games against {}{}\n", arguments.first, with_interval(result),
                           result.games, arguments.second, on_dropped(result.dropped));
  std::vector<std::string> by_team;
  for (Team team = 0; const double rate : result.win_rate_by_team) {
    const auto seat = std::ranges::find(ruleset.seat_teams, team++) - ruleset.seat_teams.begin();
    by_team.push_back(fmt::format("{} from seat {}", percent(rate), seat));
  }
  std::cout << fmt::format("  {}; {} draws; mean return {:+.3f}{}\n",
                           by_team.size() > 1 ? join(by_team) : "each played alone, and the higher return won",
                           result.draws, result.mean_return,
                           ruleset.is_judged_by_returns() ? fmt::format(", against {:+.3f}", result.rival_return) : "");
  if (!ruleset.stat_names.empty()) std::cout << fmt::format("  {:<24}{:>8}{:>8}\n", "a game", "A", "B");
  for (std::size_t i = 0; i < ruleset.stat_names.size(); ++i) {
    std::cout << fmt::format("  {:<24}{:8.2f}{:8.2f}\n", ruleset.stat_names[i], result.stats[0][i], result.stats[1][i]);
  }
}

}  // namespace

int match_command(const MatchArguments& arguments, const Context& context) {
  const StopSignals signals;
  compute_with_threads(1);
  std::vector<std::string> words = parts_of(arguments.first);
  std::ranges::copy(parts_of(arguments.second), std::back_inserter(words));
  const GameEntry& game = arguments.game.entry(context.catalogue, words);
  const auto ruleset = game.read_rules(config::Reader(rules_for_players(arguments.game, words)));
  if (arguments.record && ruleset->layout)
    throw UsageError("--record cannot be used: an outside environment has no records");
  Players players(game, *ruleset);
  const std::array sides = {side_named(arguments.first, players, *ruleset),
                            side_named(arguments.second, players, *ruleset)};
  if (arguments.memory) players.open_memory(*arguments.memory, arguments.record);

  MatchOptions options{
      .games = arguments.games, .seed = static_cast<std::uint64_t>(arguments.seed), .stop = signals.token()};
  std::optional<AtomicFile> records;
  std::int64_t recorded = 0;
  if (arguments.record) {
    check_output(*arguments.record, OutputKind::records);
    records.emplace(*arguments.record);
    options.on_record = [&](const Record& record, Team /*of_first*/) {
      records->write(record.to_line() + '\n');
      ++recorded;
    };
  }
  const auto result = play_match(*ruleset, sides, options);
  if (recorded > 0) records->commit();
  if (arguments.memory) players.save_memory(*arguments.memory);
  if (!result) {
    throw std::runtime_error(recorded > 0
                                 ? fmt::format("the match was interrupted; {} has the {} games that were finished",
                                               *arguments.record, recorded)
                                 : "the match was interrupted");
  }
  if (context.json) {
    std::cout << to_line(with_snapshots(to_json(*result, arguments, *ruleset), players.found())) << '\n';
  } else {
    std::cout << on_snapshots(players.found());
    print_text(*result, arguments, *ruleset);
  }
  return 0;
}

}  // namespace palestra::cli
