#include <iostream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/outputs.hpp"
#include "cli/report/league_page.hpp"
#include "policies/network/compute.hpp"

namespace palestra::cli {
namespace {

constexpr std::size_t most_head_to_head = 16;

void print_standings_as_json(const Standings& standings) {
  Json json = {{"game", standings.latest.game},
               {"decisions", standings.latest.decisions},
               {"ratings", Json::array()},
               {"payoffs", Json::array()}};
  for (const auto& [name, member, elo, margin, games, note] : standings.rows) {
    json["ratings"].push_back({{"player", name},
                               {"elo", elo},
                               {"ci95", {elo - margin, elo + margin}},
                               {"games", std::llround(games)},
                               {"decisions", member ? Json(member->decisions) : Json()},
                               {"note", note}});
  }
  const Payoffs& payoffs = standings.league.payoffs;
  for (const auto& [player, rival, score] : payoffs.pairings()) {
    json["payoffs"].push_back({{"players", {payoffs.players()[player], payoffs.players()[rival]}},
                               {"games", std::llround(score.games)},
                               {"win_rate", score.points / score.games}});
  }
  std::cout << to_line(json) << '\n';
}

void print_head_to_head(const Standings& standings) {
  const std::vector<std::size_t> places = standings.featured(most_head_to_head);
  std::cout << fmt::format("\nThe row's win rate against the column, in %\n{:24}", "");
  for (const std::size_t place : places) std::cout << fmt::format("{:5}", place + 1);
  for (const std::size_t place : places) {
    std::cout << fmt::format("\n{:4}  {:18}", place + 1, standings.rows[place].name);
    for (const std::size_t rival : places) {
      const auto rate = standings.win_rate(place, rival);
      std::cout << (rate ? fmt::format("{:5.0f}", 100 * *rate) : "    .");
    }
  }
  std::cout << '\n';
}

void print_standings(const Standings& standings) {
  if (standings.rows.empty()) {
    std::cout
        << "Nobody has been rated. A run rates its snapshots while 'pool.share' and 'league.games' are above 0.\n";
    return;
  }
  std::cout << fmt::format("{:6}{:18}{:>6}{:>6}{:>8}{:>11}\n", "", "player", "Elo", "95%", "games", "decisions");
  for (int place = 0; const auto& [name, member, elo, margin, games, note] : standings.rows) {
    std::cout << fmt::format("{:4}  {:18}{:6.0f}{:>6}{:8.0f}{:>11}  {}\n", ++place, name, elo,
                             fmt::format("±{:.0f}", margin), games,
                             member ? short_count(static_cast<double>(member->decisions)) : "", note);
  }
  print_head_to_head(standings);
}

}  // namespace

int league_command(const LeagueArguments& arguments, const Context& context) {
  compute_with_threads(1);
  const RunFiles run(arguments.folder);
  if (arguments.html && arguments.html != "-") check_output(*arguments.html, OutputKind::page);
  const Standings standings = Standings::of(run);
  if (!arguments.html) {
    (context.json ? print_standings_as_json : print_standings)(standings);
  } else {
    write_page(*arguments.html, league_page(run, standings, context.catalogue));
  }
  return 0;
}

}  // namespace palestra::cli
