#include "cli/report/tournament_views.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "cli/console.hpp"
#include "cli/report/charts.hpp"

namespace palestra::cli {
namespace {

constexpr std::size_t most_cycles_shown = 10;

std::string table_in_words(const Tournament& tournament) {
  return fmt::format("The row's {} against the column, in %, over {} games on paired deals{}",
                     tournament.by_stakes ? "share of the stakes" : "win rate", tournament.games,
                     on_dropped(tournament.dropped));
}

bool has_exploitability(const Tournament& tournament) {
  return std::ranges::any_of(tournament.rows, [](const auto& row) { return row.exploitability.has_value(); });
}

std::vector<std::string> names_at(const Tournament& tournament, std::span<const std::size_t> places) {
  std::vector<std::string> names;
  for (const std::size_t place : places) names.push_back(tournament.rows[place].player.name);
  return names;
}

std::string note_on(const Tournament::Row& row) {
  if (row.level_with.empty()) return "";
  const std::size_t first = row.level_with.front() + 1;
  const std::size_t last = row.level_with.back() + 1;
  return first == last ? fmt::format("within the noise of {}", first)
                       : fmt::format("within the noise of {} to {}", first, last);
}

TextTable ratings_table(const Tournament& tournament) {
  TextTable table = {{"", "player", "Elo", "95%", "Nash", "decisions", "exploitability", ""}};
  for (const Tournament::Row& row : tournament.rows) {
    const auto& policy = row.player.policy;
    table.push_back({std::to_string(table.size()), row.player.name, fmt::format("{:+d}", std::lround(row.elo)),
                     fmt::format("±{:.0f}", row.margin), row.nash_share < 5e-4 ? "" : percent(row.nash_share),
                     policy ? short_count(static_cast<double>(policy->decisions)) : "",
                     row.exploitability ? fmt::format("{:.4f}", *row.exploitability) : "", note_on(row)});
  }
  if (has_exploitability(tournament)) return table;
  for (auto& row : table) row.erase(row.end() - 2);
  return table;
}

std::vector<std::string> cycles_in_words(const Tournament& tournament) {
  std::vector<std::string> lines;
  for (const auto& cycle : tournament.cycles) {
    if (lines.size() == most_cycles_shown) {
      lines.push_back(fmt::format("There are {} more cycles.", tournament.cycles.size() - most_cycles_shown));
      break;
    }
    const std::vector<std::string> names = names_at(tournament, cycle);
    lines.push_back(fmt::format("A cycle: {} beats {}, which beats {}.", names.front(),
                                join(std::span(names).subspan(1), ", which beats "), names.front()));
  }
  if (lines.empty() && tournament.rows.size() > 2)
    lines.emplace_back("No wins that are beyond the noise form a cycle.");
  return lines;
}

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string plain_table(const TextTable& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], width_of(row[column]));
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column)
      line += row[column] + std::string(widths[column] + 2 - width_of(row[column]), ' ');
    std::ranges::replace_if(line, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, '?');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

Json tournament_json(const Tournament& tournament) {
  const auto& rows = tournament.rows;
  Json json = {{"games", tournament.games},
               {"dropped_episodes", tournament.dropped},
               {"cycles", Json::array()},
               {"ranked_by", tournament.by_stakes ? "stakes" : "wins"}};
  for (std::size_t place = 0; place < rows.size(); ++place) {
    const auto& [player, elo, margin, nash_share, level_with, exploitability] = rows[place];
    json["ratings"].push_back({{"player", player.name},
                               {"elo", elo},
                               {"ci95", {elo - margin, elo + margin}},
                               {"games", tournament.games * (std::ssize(rows) - 1)},
                               {"decisions", player.policy ? Json(player.policy->decisions) : Json()},
                               {"note", note_on(rows[place])},
                               {"within_noise_of", names_at(tournament, level_with)},
                               {"exploitability", exploitability ? Json(*exploitability) : Json()}});
    json["nash"][player.name] = nash_share;
    for (std::size_t rival = place + 1; rival < rows.size(); ++rival) {
      const Tournament::Payoff& payoff = tournament.payoffs[place][rival];
      json["payoffs"].push_back({{"players", Json::array({player.name, rows[rival].player.name})},
                                 {"games", tournament.games},
                                 {"win_rate", payoff.win_rate},
                                 {"seed", payoff.seed},
                                 {"share", payoff.share},
                                 {"ci95", payoff.ci95},
                                 {"within_noise", payoff.is_within_noise()},
                                 {"mean_return", payoff.mean_return}});
    }
  }
  for (const auto& cycle : tournament.cycles) json["cycles"].push_back(names_at(tournament, cycle));
  return json;
}

std::string tournament_text(const Tournament& tournament) {
  TextTable payoffs = {{"", ""}};
  for (std::size_t place = 0; place < tournament.rows.size(); ++place) {
    payoffs.front().push_back(std::to_string(place + 1));
    auto& row = payoffs.emplace_back(std::vector{std::to_string(place + 1), tournament.rows[place].player.name});
    for (std::size_t rival = 0; const Tournament::Payoff& payoff : tournament.payoffs[place]) {
      row.push_back(
          rival++ == place ? "" : fmt::format("{:.1f}{}", 100 * payoff.share, payoff.is_within_noise() ? "~" : ""));
    }
  }
  const std::vector<std::string> notes = cycles_in_words(tournament);
  return fmt::format("{}\n{}. ~ is within the noise of 50.\n{}{}", plain_table(ratings_table(tournament)),
                     table_in_words(tournament), plain_table(payoffs),
                     notes.empty() ? "" : '\n' + join(notes, "\n") + '\n');
}

std::string tournament_sections(const Tournament& tournament) {
  std::vector<std::string> names;
  std::vector<std::string> places;
  PairTable<std::optional<double>> win_rates;
  for (std::size_t place = 0; place < tournament.rows.size(); ++place) {
    places.push_back(std::to_string(place + 1));
    names.push_back(fmt::format("{}  {}", tournament.rows[place].player.name, place + 1));
    auto& row = win_rates.emplace_back();
    for (const Tournament::Payoff& payoff : tournament.payoffs[place]) row.emplace_back(payoff.share);
    row[place].reset();
  }
  const auto is_noise = [&](std::size_t row, std::size_t column) {
    return tournament.payoffs[row][column].is_within_noise();
  };
  std::string html =
      section("Ratings", "Fitted to all the games, with the mean at 0. No player beats the Nash mixture.",
              html_table(ratings_table(tournament)), "wide") +
      section("Head to head", table_in_words(tournament) + ". A figure in grey is within the noise of 50.",
              heat_map(names, places, win_rates, is_noise), "wide");
  for (const std::string& line : cycles_in_words(tournament)) html += "<p>" + escaped(line) + "</p>";
  return html;
}

}  // namespace palestra::cli
