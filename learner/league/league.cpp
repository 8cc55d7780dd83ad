#include "learner/league/league.hpp"

#include <algorithm>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra {
namespace {

constexpr std::string_view snapshot_prefix = "snapshot-";
constexpr std::string_view exploiter_prefix = "exploiter-";

}  // namespace

std::string Member::name() const {
  return std::string(exploiter ? exploiter_prefix : snapshot_prefix) + std::to_string(version);
}

bool Member::could_be_named(std::string_view name) {
  return std::ranges::any_of(std::array{snapshot_prefix, exploiter_prefix}, [&](std::string_view prefix) {
    return name.starts_with(prefix) && name.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
  });
}

std::string League::anchor() const {
  const auto found = std::ranges::find_if(outsiders, [&](const std::string& name) { return payoffs.has(name); });
  return found == outsiders.end() ? "" : *found;
}

const Member* League::find(std::int64_t version) const {
  const auto found = std::ranges::lower_bound(members, version, {}, &Member::version);
  return found != members.end() && found->version == version ? &*found : nullptr;
}

const Member* League::newest(bool exploiter) const {
  for (const Member& member : std::views::reverse(members)) {
    if (member.exploiter == exploiter) return &member;
  }
  return nullptr;
}

std::vector<Member> League::ranking(const Ratings& ratings) const {
  std::vector<std::pair<double, Member>> by_rating;
  for (const Member& member : members) {
    const std::string name = member.name();
    if (!member.exploiter && ratings.has(name)) by_rating.emplace_back(ratings.elo(name), member);
  }
  std::ranges::stable_sort(by_rating, std::greater(), &std::pair<double, Member>::first);
  const auto ranked = std::views::values(by_rating);
  return {ranked.begin(), ranked.end()};
}

const Member* League::strongest(const Ratings& ratings) const {
  const Member* best = nullptr;
  std::optional<double> best_elo;
  for (const Member& member : members) {
    const std::optional<double> elo = member.exploiter ? std::nullopt : ratings.find_elo(member.name());
    if (elo <= best_elo) continue;
    best = &member;
    best_elo = elo;
  }
  return best;
}

void League::expel(std::int64_t version) {
  if (const Member* member = find(version)) payoffs.forget(member->name());
  std::erase_if(members, [&](const Member& member) { return member.version == version; });
  std::erase(residents, version);
  if (chosen == version) chosen.reset();
}

Json League::to_json() const {
  Json json = {{"members", Json::array()}, {"residents", residents},      {"outsiders", outsiders},
               {"payoffs", Json::array()}, {"generator", random.state()}, {"chosen", chosen ? Json(*chosen) : Json()},
               {"concluded", concluded}};
  for (const auto& [version, decisions, exploiter, rated] : members) {
    json["members"].push_back({version, decisions, exploiter, rated});
  }
  for (const auto& [player, rival, score] : payoffs.pairings()) {
    json["payoffs"].push_back({payoffs.players()[player], payoffs.players()[rival], score.games, score.points});
  }
  return json;
}

League League::from_json(const Json& json) {
  League league{.residents = json.at("residents"),
                .outsiders = json.at("outsiders"),
                .concluded = json.at("concluded"),
                .random = Random(json.at("generator"))};
  for (const Json& row : json.at("members")) {
    const std::int64_t earliest = league.members.empty() ? 0 : league.members.back().version + 1;
    league.members.push_back(
        {as_integer(row.at(0), "a member's version", earliest, INT64_MAX / 2), row.at(1), row.at(2), row.at(3)});
  }
  for (const Json& row : json.at("payoffs")) {
    const Score score{row.at(2), row.at(3)};
    expect(score.points >= 0 && score.points <= score.games && score.games < 1e15, "a payoff is out of range");
    league.payoffs.add(row.at(0), row.at(1), score);
  }
  if (!json.at("chosen").is_null()) league.chosen = json["chosen"];
  const auto is_member = [&](std::int64_t version) { return league.find(version) != nullptr; };
  expect(std::ranges::all_of(league.residents, is_member) && (!league.chosen || is_member(*league.chosen)),
         "its league names a member that it lacks");
  return league;
}

}  // namespace palestra
