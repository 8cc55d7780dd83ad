#include "engine/env_spec.hpp"

namespace palestra {

double EnvSpec::return_of(const Ending& ending, Team team) const {
  double sum = 0;
  for (Seat seat = 0; seat < info.seats; ++seat) sum += seat_teams[seat] == team ? ending.earned[seat] : 0;
  return sum / team_size(team);
}

double EnvSpec::points(const Ending& ending, Team team) const {
  const int count = team_count();
  if (count <= teams) return ending.points(team);
  const double own = return_of(ending, team);
  double sum = 0;
  for (Team other = 0; other < count; ++other) {
    const double theirs = return_of(ending, other);
    if (other != team) sum += own == theirs ? 0.5 : static_cast<double>(own > theirs);
  }
  return sum / (count - 1);
}

}  // namespace palestra
