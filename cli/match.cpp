#include "learner/match.hpp"

#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/stop_signals.hpp"
#include "config/files.hpp"
#include "policies/network/compute.hpp"
#include "policies/network/network_player.hpp"

namespace palestra::cli {
namespace {

std::unique_ptr<Player> seat_player(const std::string& name, const GameEntry& game, const Ruleset& ruleset) {
  const Contestant contestant = Contestant::find(name, game, ruleset);
  if (const std::string rules = contestant.policy ? contestant.policy->unfamiliar_rules(ruleset) : ""; !rules.empty()) {
    std::cerr << fmt::format("warning: {} was trained for other rules: {}\n", name, rules);
  }
  return make_player(contestant, game, ruleset);
}

void print_json(const MatchResult& result, const MatchArguments& arguments, const Ruleset& ruleset) {
  Json stats = {Json::object(), Json::object()};
  for (std::size_t i = 0; i < ruleset.stat_names.size(); ++i) {
    for (const int player : {0, 1}) stats[player][ruleset.stat_names[i]] = result.stats[player][i];
  }
  std::cout << to_line({{"game", ruleset.info.name},
                        {"players", {arguments.first, arguments.second}},
                        {"games", result.games},
                        {"draws", result.draws},
                        {"win_rate", result.win_rate},
                        {"ci95", result.ci95},
                        {"win_rate_by_seat", result.win_rate_by_team},
                        {"mean_return", result.mean_return},
                        {"stats", stats}})
            << '\n';
}

void print_text(const MatchResult& result, const MatchArguments& arguments, const Ruleset& ruleset) {
  std::cout << fmt::format("{} wins {} of {} games against {}\n", arguments.first, with_interval(result), result.games,
                           arguments.second)
            << fmt::format("  {} from seat 0, {} from seat 1; {} draws; mean return {:+.3f}\n",
                           percent(result.win_rate_by_team[0]), percent(result.win_rate_by_team[1]), result.draws,
                           result.mean_return);
  if (!ruleset.stat_names.empty()) std::cout << fmt::format("  {:<24}{:>8}{:>8}\n", "a game", "A", "B");
  for (std::size_t i = 0; i < ruleset.stat_names.size(); ++i) {
    std::cout << fmt::format("  {:<24}{:8.2f}{:8.2f}\n", ruleset.stat_names[i], result.stats[0][i], result.stats[1][i]);
  }
}

}  // namespace

int match_command(const MatchArguments& arguments, const Context& context) {
  const StopSignals signals;
  compute_with_threads(1);
  const GameEntry& game = context.catalogue.game(arguments.game.name);
  const auto ruleset = arguments.game.ruleset(context.catalogue);
  const auto first = seat_player(arguments.first, game, *ruleset);
  const auto second = seat_player(arguments.second, game, *ruleset);

  MatchOptions options{
      .games = arguments.games, .seed = static_cast<std::uint64_t>(arguments.seed), .stop = signals.token()};
  std::optional<AtomicFile> records;
  if (arguments.record) {
    records.emplace(*arguments.record);
    options.on_record = [&](Record record, Team team_of_first) {
      for (Seat seat = 0; seat < ruleset->info.seats; ++seat) {
        record.players.push_back(team_of(seat) == team_of_first ? arguments.first : arguments.second);
      }
      records->write(record.to_line() + '\n');
    };
  }
  const auto result = play_match(*ruleset, *first, *second, options);
  if (!result) throw std::runtime_error("the match was interrupted");
  if (records) records->commit();
  (context.json ? print_json : print_text)(*result, arguments, *ruleset);
  return 0;
}

}  // namespace palestra::cli
