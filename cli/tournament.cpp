#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/outputs.hpp"
#include "cli/players.hpp"
#include "cli/report/tournament_views.hpp"
#include "cli/stop_signals.hpp"
#include "core/error.hpp"
#include "policies/contestant_sampling.hpp"
#include "policies/network/compute.hpp"
#include "policies/player_names.hpp"

namespace palestra::cli {
namespace {

std::vector<Contestant> entrants(const std::vector<std::string>& words, const GameEntry& game, const Ruleset& ruleset) {
  if (words.size() < 2 || words.size() > Tournament::most_players)
    throw UsageError(concat("a tournament takes from 2 to ", Tournament::most_players, " players, not ", words.size()));
  std::vector<Contestant> players;
  for (const std::string& word : words) {
    refuse_ambiguous_player(word, game);
    Contestant player = Contestant::find(word, game, ruleset);
    expect_fixed_level(player);
    if (std::ranges::count(players, player.name, &Contestant::name) > 0)
      throw UsageError(quote(word) + " is named twice");
    if (const std::string rules = player.policy ? player.policy->unfamiliar_rules(ruleset) : ""; !rules.empty()) {
      throw UsageError(concat(quote(word), " cannot be ranked under these rules, as it was trained for others: ", rules,
                              ". Give its rules with --set, or play it with 'match'"));
    }
    players.push_back(std::move(player));
  }
  return players;
}

}  // namespace

int tournament_command(const TournamentArguments& arguments, const Context& context) {
  const StopSignals signals;
  compute_with_threads(1);
  if (arguments.html) check_output(*arguments.html, OutputKind::page);
  const GameEntry& entry = arguments.game.entry(context.catalogue, arguments.players);
  const auto ruleset = entry.read_rules(config::Reader(rules_for_players(arguments.game, arguments.players)));
  const GameEntry& game = entry.under(*ruleset);
  const std::vector<Contestant> players = entrants(arguments.players, entry, *ruleset);
  const auto tournament = Tournament::play(
      players, game, *ruleset,
      {.games = arguments.games, .seed = static_cast<std::uint64_t>(arguments.seed), .stop = signals.token()});
  if (!tournament) throw std::runtime_error("the tournament was interrupted");

  Json json = tournament_json(*tournament);
  json["game"] = game.name;
  std::cout << (context.json ? to_line(with_snapshots(json, players)) + '\n'
                             : on_snapshots(players) + tournament_text(*tournament));
  if (!arguments.html) return 0;
  write_page(*arguments.html, whole_page(fmt::format("A tournament of {}", game.full_name()), on_snapshots(players),
                                         tournament_sections(*tournament)));
  return 0;
}

}  // namespace palestra::cli
