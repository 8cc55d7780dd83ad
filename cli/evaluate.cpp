#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/players.hpp"
#include "cli/stop_signals.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {

int evaluate_command(const EvaluateArguments& arguments, const Context& context) {
  const StopSignals signals;
  compute_with_threads(1);
  const GameEntry& game = arguments.game.entry(context.catalogue, {arguments.player});
  const auto ruleset = game.read_rules(config::Reader(rules_for_players(arguments.game, {arguments.player})));
  Players players(game, *ruleset);
  const auto returns = measure_returns(
      *ruleset, *players.find(arguments.player).player,
      {.games = arguments.games, .seed = static_cast<std::uint64_t>(arguments.seed), .stop = signals.token()});
  if (!returns) throw std::runtime_error("the evaluation was interrupted");
  if (context.json) {
    std::cout << to_line(with_snapshots({{"game", game.name},
                                         {"player", arguments.player},
                                         {"games", returns->games},
                                         {"mean_return", returns->means[0]},
                                         {"ci95", returns->ci95},
                                         {"dropped_episodes", returns->dropped},
                                         {"mean_return_by_seat", returns->means}},
                                        players.found()))
              << '\n';
  } else {
    std::cout << on_snapshots(players.found()) << fmt::format("{} has {}\n", arguments.player, in_words(*returns));
  }
  return 0;
}

}  // namespace palestra::cli
