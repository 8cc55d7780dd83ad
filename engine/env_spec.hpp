#pragma once

#include <memory>

#include "engine/game.hpp"
#include "engine/turn.hpp"

namespace palestra {

class Layout;

/// What kind of game an outside environment is, as far as its host says and some random play shows.
struct Traits {
  bool zero_sum = false;  ///< Partners earn alike, and the teams' returns add up to zero.
  bool declares_zero_sum = false;
  double decisions_per_match = 1;  ///< Infinite if no match was seen to end.
  double typical_return = 1;       ///< The root of the mean square.
};

/// All that a learner needs to know of an environment, as data.
struct EnvSpec {
  GameInfo info;                 ///< Its name and its seats.
  std::vector<Team> seat_teams;  ///< [seats]
  Encoding encoding;             ///< The observation's fields, and the action's shape.
  std::vector<std::string> stat_names;
  std::shared_ptr<const Layout> layout;  ///< Null unless it is an outside environment.
  Traits traits;
  int matches_at_once = 256;  ///< A good batch.

  int team_count() const { return std::ranges::max(seat_teams) + 1; }
  int team_size(Team team) const { return static_cast<int>(std::ranges::count(seat_teams, team)); }
  /// Whether a policy's returns say more of it than its win rate does.
  bool is_judged_by_returns() const { return team_count() == 1 || (layout && !traits.zero_sum); }

  /// The mean over the team's seats.
  double return_of(const Ending& ending, Team team) const;
  /// 1 for a win, and a half for a draw. Among more than two teams, the mean of that against each other one, by
  /// returns.
  double points(const Ending& ending, Team team) const;
};

template <Game G>
EnvSpec spec_of(const typename G::Rules& rules) {
  EnvSpec spec{G::info, seat_teams_of<G>(), G::encoding(rules), G::stat_names(rules)};
  if constexpr (requires { spec.encoding.choice_names = G::move_names(); }) {
    if (spec.encoding.choice_names.empty() && std::ssize(G::move_names()) == spec.encoding.choices)
      spec.encoding.choice_names = G::move_names();
  }
  return spec;
}

}  // namespace palestra
