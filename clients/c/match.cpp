#include "match.hpp"

#include <nlohmann/json.hpp>

#include "boundary.hpp"
#include "catalogue.hpp"

namespace palestra::c {
namespace {

std::shared_ptr<const Ruleset> ruleset_of(std::string_view game, const Json& rules) {
  static RulesetCache rulesets;
  const GameEntry* entry = refusing_with(PALESTRA_UNKNOWN_NAME, [&] { return &catalogue().game(game); });
  return refusing_with(PALESTRA_BAD_RULES, [&] { return rulesets.find(*entry, rules); });
}

}  // namespace

Match::Match(std::string_view game, const Json& rules, std::uint64_t seed)
    : ruleset_(ruleset_of(game, rules)), match_(ruleset_->host(seed)) {}

void Match::expect_seat(Seat seat) const {
  if (seat >= 0 && seat < ruleset_->info.seats) return;
  throw Refusal(PALESTRA_BAD_ARGUMENT, concat("the seat must be from 0 to ", ruleset_->info.seats - 1, ", not ", seat));
}

Json Match::status() const {
  Json due = Json::array();
  for (const Seat seat : match_->due()) due.push_back(seat);
  const std::optional<Team> winner = match_->winner();
  return {{"game", ruleset_->info.name},   {"seats", ruleset_->info.seats},
          {"teams", ruleset_->seat_teams}, {"due", due},
          {"over", due.empty()},           {"winner", winner ? Json(*winner) : Json()}};
}

Json Match::show(Seat seat) const {
  expect_seat(seat);
  Json shown = match_->show(seat);
  Json& rules = shown["view"]["rules"] = settings_to_json(ruleset_->changed_rules);
  for (Seat other = 0; other < ruleset_->info.seats; ++other) {
    if (other != seat) rules.erase(concat("seat", other));  // a seat's own options, such as its deck
  }
  return shown;
}

void Match::play(Seat seat, std::string_view move) {
  expect_seat(seat);
  if (match_->due().empty()) throw Refusal(PALESTRA_ILLEGAL_MOVE, "the match is over");
  if (!match_->due().contains(seat)) throw Refusal(PALESTRA_ILLEGAL_MOVE, concat("it is not the turn of seat ", seat));
  refusing_with(PALESTRA_ILLEGAL_MOVE, [&] { match_->play(seat, move); });
}

}  // namespace palestra::c
