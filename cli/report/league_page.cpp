#include "cli/report/league_page.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/report/charts.hpp"
#include "cli/report/html.hpp"
#include "learner/run/history_reader.hpp"
#include "policies/network/backend.hpp"

namespace palestra::cli {
namespace {

constexpr int games_watched = 1000;
constexpr std::size_t most_in_heat_map = 30;

using Curves = std::map<std::string, std::vector<Point>>;

std::vector<Curve> listed(const Curves& curves) {
  std::vector<Curve> list;
  for (const auto& [name, points] : curves) list.push_back({name, points});
  return list;
}

std::string learning_curves(const RunFiles& run, bool shows_returns) {
  Curves evaluations;
  Curves training;
  Curves figures;
  read_history(run.history(), [&](const HistoryLine& whole) {
    const Json& line = *whole.json;
    const auto x = static_cast<double>(whole.decisions);
    try {
      if (whole.is_evaluation()) {
        const std::array<double, 2> interval = line.at("ci95");
        if (!line.contains("chosen_at"))
          evaluations[line.at("opponent")].push_back(
              {x, 100 * line.at("win_rate").get<double>(), 50 * (interval[1] - interval[0])});
        return true;
      }
      for (const char* key : {"entropy", "mean_return", "value_loss", "decisions_per_second"}) {
        if (const auto figure = whole.number(key)) figures[key].push_back({x, *figure});
      }
      for (const auto& [rival, rate] : line.value("win_rate", std::map<std::string, double>())) {
        if (rival != "self" && rival != "teacher")
          training[rival == "target" ? "an exploiter, against the policy" : rival].push_back({x, 100 * rate});
      }
    } catch (const Json::exception&) {  // NOLINT(bugprone-empty-catch): the other lines still make the curves
    }
    return true;
  });
  std::string returns;
  if (shows_returns)
    returns = curves_chart("Return in training", {{"mean of the learning seats", figures["mean_return"]}});
  return curves_chart("Win rate in evaluation, %", listed(evaluations)) +
         curves_chart("Win rate in training matches, %", listed(training)) + returns +
         curves_chart("Entropy, in nats", {{"of the choice", figures["entropy"]}}) +
         curves_chart("Value loss", {{"mean squared error", figures["value_loss"]}}) +
         curves_chart("Speed", {{"decisions a second", figures["decisions_per_second"]}});
}

std::string ratings(const Standings& standings) {
  std::vector<Curve> curves = {{"snapshots", {}}, {"exploiters", {}, false}};
  std::string table;
  for (const auto& [name, member, elo, margin, games, note] : standings.rows) {
    table += fmt::format("<tr><th>{}</th><td>{:.0f} ± {:.0f}</td><td>{:.0f}</td><td>{}</td></tr>", escaped(name), elo,
                         margin, games, escaped(note));
    if (member)
      curves[member->exploiter ? 1 : 0].points.push_back({static_cast<double>(member->decisions), elo, margin});
  }
  if (table.empty()) return "";
  for (Curve& curve : curves) std::ranges::sort(curve.points, {}, &Point::x);
  return curves_chart("Elo", curves) +
         R"(<div class="wide" style="max-height:20em"><table><thead><tr><th>Player</th><th>Elo</th><th>Games</th></tr></thead>)" +
         table + "</table></div>";
}

std::string payoffs(const Standings& standings) {
  const std::vector<std::size_t> places = standings.featured(most_in_heat_map);
  std::vector<std::string> names;
  std::vector<std::vector<std::optional<double>>> win_rates;
  for (const std::size_t place : places) {
    names.push_back(standings.rows[place].name);
    auto& row = win_rates.emplace_back();
    for (const std::size_t rival : places) row.push_back(standings.win_rate(place, rival));
  }
  return names.empty() ? "" : heat_map(names, names, win_rates);
}

std::string habits(const RunFiles& run, const Policy& latest, const Catalogue& catalogue) {
  if (OutsideName::parse(latest.game)) return "";
  const auto ruleset = catalogue.game(latest.game).read_rules(config::Reader(latest.rules));
  const GameEntry& game = catalogue.game(latest.game).under(*ruleset);
  if (!game.habits) return "";
  const auto player = make_player(Contestant::of_policy("policy", run.policy(), *ruleset), game, *ruleset);
  std::vector<Record> records;
  play_match(*ruleset, *player, *player, {.games = games_watched, .on_record = [&](Record record, Team /*team*/) {
                                            records.push_back(std::move(record));
                                          }});
  return habit_charts(game.habits(*ruleset, records));
}

}  // namespace

std::string league_page(const RunFiles& run, const Standings& standings, const Catalogue& catalogue) {
  const Policy& latest = standings.latest;
  const std::string body =
      section("Learning", "Whiskers are 95% intervals.",
              learning_curves(run, OutsideName::parse(latest.game).has_value()), "figures") +
      section("Ratings", "Fitted to all the league's games, with the anchor at 0.", ratings(standings), "figures") +
      section("Head to head",
              "The row's win rate against the column, in %, the strongest first. A blank pair has not met.",
              payoffs(standings), "wide") +
      section(
          "How it plays",
          fmt::format("The run's policy in {} games against itself, out of the times that it could.", games_watched),
          habits(run, latest, catalogue), "figures");
  return whole_page(run.path().string(),
                    fmt::format("{}, {} decisions", latest.game, short_count(static_cast<double>(latest.decisions))),
                    body);
}

}  // namespace palestra::cli
