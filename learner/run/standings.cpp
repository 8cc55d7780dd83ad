#include "learner/run/standings.hpp"

#include <numeric>

#include "core/error.hpp"

namespace palestra {
namespace {

std::string note_on(const Member& member, const League& league, const Policy& latest) {
  if (league.chosen == member.version) return "the run's policy";
  if (member.exploiter || member.decisions != latest.decisions) return "";
  return league.chosen ? "the latest weights" : "the run's policy";
}

}  // namespace

Standings Standings::of(const RunFiles& run) {
  auto checkpoint = is_directory(run.checkpoints()) ? run.newest_checkpoint() : std::nullopt;
  if (!checkpoint) throw UsageError(run.path().string() + " is not a run's folder");
  Standings standings{std::move(checkpoint->policy), std::move(checkpoint->league), {}};
  const League& league = standings.league;
  std::map<std::string, double> games;
  for (const auto& [player, rival, score] : league.payoffs.pairings()) {
    games[league.payoffs.players()[player]] += score.games;
    games[league.payoffs.players()[rival]] += score.games;
  }
  const Ratings ratings = league.ratings();
  const auto add = [&](const std::string& name, std::optional<Member> member, const std::string& note) {
    if (games.contains(name))
      standings.rows.push_back({name, member, ratings.elo(name), ratings.margin(name), games[name], note});
  };
  for (const std::string& name : league.outsiders) add(name, std::nullopt, name == league.anchor() ? "the anchor" : "");
  for (const Member& member : league.members) add(member.name(), member, note_on(member, league, standings.latest));
  std::ranges::sort(standings.rows, std::greater(), [](const Row& row) { return std::tie(row.elo, row.name); });
  return standings;
}

std::vector<std::size_t> Standings::featured(std::size_t most) const {
  std::vector<std::size_t> places(rows.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, std::greater(), [&](std::size_t place) {
    const Row& row = rows[place];
    return std::tuple(!row.member || !row.note.empty() || place == 0, row.member.value_or(Member()).version, place);
  });
  places.resize(std::min(most, places.size()));
  std::ranges::sort(places);
  return places;
}

std::optional<double> Standings::win_rate(std::size_t row, std::size_t rival) const {
  const auto [games, points] = league.payoffs.of(rows[row].name, rows[rival].name);
  return games > 0 ? std::optional(points / games) : std::nullopt;
}

}  // namespace palestra
