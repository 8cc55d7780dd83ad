#include "policies/adaptive_player.hpp"

#include <nlohmann/json.hpp>

#include "core/error.hpp"

namespace palestra {
namespace {

[[noreturn]] void refuse_self_play(const Contestant& contestant) {
  throw UsageError(quote(contestant.name) + " adapts to its rivals, and so cannot play against itself");
}

}  // namespace

AdaptivePlayer::AdaptivePlayer(std::unique_ptr<Player> policy, Contestant contestant, const GameEntry& game,
                               const Ruleset& ruleset)
    : policy_(std::move(policy)),
      contestant_(std::move(contestant)),
      game_(game),
      ruleset_(ruleset),
      memory_(contestant_.name) {
  if (ruleset.layout)
    throw UsageError("in an outside environment, the adaptive level needs a caller that reports results");
}

void AdaptivePlayer::play(VectorEnv& env, std::span<const Turn> turns) {
  for (const Turn& turn : turns) meetings_.at(turn.env_id).player->play(env, {&turn, 1});
}

Json AdaptivePlayer::explain(const VectorEnv& env, const Turn& turn) const {
  return meetings_.at(turn.env_id).player->explain(env, turn);
}

void AdaptivePlayer::begin_game(int env_id, std::span<const std::string> names) {
  Meeting meeting;
  const std::size_t seats = std::min(names.size(), ruleset_.seat_teams.size());
  for (std::size_t seat = 0; seat < seats; ++seat) {
    if (names[seat] != contestant_.name) continue;
    if (meeting.own_team.value_or(ruleset_.seat_teams[seat]) != ruleset_.seat_teams[seat])
      refuse_self_play(contestant_);
    meeting.own_team = ruleset_.seat_teams[seat];
  }
  std::vector<std::string> rivals;
  for (std::size_t seat = 0; seat < seats; ++seat) {
    if (ruleset_.seat_teams[seat] != meeting.own_team && std::ranges::count(rivals, names[seat]) == 0)
      rivals.push_back(names[seat]);
  }
  meeting.rivals = join(rivals, "+");
  const Adaptation adaptation = memory_.toward(meeting.rivals);
  meeting.player =
      dynamic_cast<const PolicyPlayer&>(*policy_).with_sampling(sampling_of(contestant_, game_, ruleset_, adaptation));
  meetings_.insert_or_assign(env_id, std::move(meeting));
}

void AdaptivePlayer::end_game(int env_id, const Record& record) {
  const Meeting& meeting = meetings_.at(env_id);
  if (!meeting.own_team) refuse_self_play(contestant_);  // matches of one player give it no name
  const Json winner = ruleset_.replay(record)["winner"];
  memory_.meet(meeting.rivals)
      .add(outcome_against(*meeting.own_team, winner.is_null() ? std::nullopt : std::optional(winner.get<Team>())));
}

}  // namespace palestra
