#include "clash_matches.hpp"

#include "core/error.hpp"
#include "engine/ruleset_of.hpp"

namespace palestra::python {

template <Game G>
const G::Rules& clash_rules(const GameRules& rules) {
  const auto* typed = dynamic_cast<const RulesetOf<G>*>(rules.ruleset.get());
  expect(typed != nullptr, "these are the rules of ", rules.entry->under(*rules.ruleset).full_name(), ", not of ",
         std::same_as<G, Ladder> ? "clash-ladder" : "clash");
  return typed->typed_rules();
}

void expect_clash_seat(Seat seat) { expect(seat == 0 || seat == 1, "there is no seat ", seat); }

template <Game G>
ClashMatches<G>::ClashMatches(GameRules rules, int count, const std::array<Seated, 2>& seats, bool keep_records)
    : rules_(std::move(rules)),
      players_{SeatPlayer(rules_, seats[0].contestant), SeatPlayer(rules_, seats[1].contestant)},
      intervals_{std::max(1, seats[0].interval), std::max(1, seats[1].interval)},
      frames_per_step_(frames_per_step(clash_rules<G>(rules_))),
      keep_records_(keep_records),
      refused_(std::max(0, count)) {
  envs_.reserve(refused_.size());
  for (int index = 0; index < count; ++index) envs_.emplace_back(*rules_.ruleset, keep_records);
}

template <Game G>
VectorEnvOf<G>& ClashMatches<G>::match(std::size_t index) const {
  return static_cast<VectorEnvOf<G>&>(envs_.at(index).match());
}

template <Game G>
void ClashMatches<G>::deal(std::size_t index) {
  envs_.at(index).deal();
  refused_[index] = {};
}

template <Game G>
bool ClashMatches<G>::was_valid(std::size_t index, Seat seat) const {
  if constexpr (std::same_as<G, Clash>) {
    return !game(index).side(seat).last_play_invalid;
  } else {
    return !refused_.at(index)[seat];
  }
}

template <Game G>
void ClashMatches<G>::step(std::size_t index, const Actions& actions) {
  VectorEnvOf<G>& env = match(index);
  const G& game = env.game(0);
  if (battle_of(game).over) refuse_finished_match();
  for (const auto& action : actions) expect_action(action.value_or(0), clash::Move::actions);

  for (const Seat seat : {0, 1}) {
    const Turn turn{.env_id = 0, .seat = seat, .clock = game.clock()};
    const bool thinks = game.frames() % intervals_[seat] < frames_per_step_;
    refused_[index][seat] = false;
    envs_[index].add_action(actions[seat].value_or(no_action));
    if (!actions[seat] && players_[seat].player && thinks && !game.forced_move(seat)) {
      players_[seat].player->play(env, {&turn, 1});
    } else {
      const clash::Move action{static_cast<int>(actions[seat].value_or(clash::Move::wait_action))};
      const typename G::Move move = move_for(game, seat, action);
      refused_[index][seat] = move.is_wait() && !action.is_wait();
      env.play_each({&turn, 1}, [&](const G::View& /*view*/, const Turn& /*turn*/) { return move; });
    }
  }
}

template <Game G>
void ClashMatches<G>::restore(std::size_t index, const SeededEnv::History& history) {
  const auto given = [](std::int64_t action) { return action == no_action ? std::nullopt : std::optional(action); };
  envs_.at(index).restore(history, [&](const SeededEnv::Actions& actions) {
    deal(index);
    for (std::size_t next = 0; next + 1 < actions.size(); next += 2) {
      step(index, {given(actions[next]), given(actions[next + 1])});
    }
  });
}

template <Game G>
ClashReplay<G> ClashReplay<G>::of(const Record& record, Seat seat, std::vector<std::size_t> wanted) {
  expect_clash_seat(seat);
  std::ranges::sort(wanted);
  const GameRules rules = GameRules::of_stored(record.game, settings_to_json(record.rules));
  ClashReplay replay;
  const auto note = [&](const G& game) {
    const std::size_t step = replay.earned.size();
    expect(step <= max_steps, "the match has more than ", max_steps, " steps");
    if (std::ranges::binary_search(wanted, step)) replay.views.emplace(step, ClashView<G>{rules, game.view(seat)});
    replay.earned.push_back(game.earned(seat));
  };
  const G last = G::replay(clash_rules<G>(rules), record, [&](const G& game, Seat mover, G::Move move) {
    if (mover != seat) return;
    note(game);
    replay.actions.push_back(move.is_wait() ? clash::Move::wait_action : action_for(game.view(seat), move));
  });
  expect(battle_of(last).over, "the match is not finished");
  note(last);
  replay.winner = last.winner();
  return replay;
}

template const Clash::Rules& clash_rules<Clash>(const GameRules& rules);
template const Ladder::Rules& clash_rules<Ladder>(const GameRules& rules);
template class ClashMatches<Clash>;
template class ClashMatches<Ladder>;
template struct ClashReplay<Clash>;
template struct ClashReplay<Ladder>;

}  // namespace palestra::python
